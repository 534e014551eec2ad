#include "server/domain/Code.h"

#include "server/base/Bytes.h"

#include <QList>

#include <unicode/unistr.h>

#include <algorithm>
#include <array>

namespace waypost {
namespace {

bool isPlainCodeCharacter(char32_t c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-' || c == '_';
}

bool isPlain(std::string_view text) {
    return std::ranges::all_of(text,
                               [](char c) { return isPlainCodeCharacter(static_cast<unsigned char>(c)); });
}

auto refuse(const QString& detail) {
    return fail(ErrorKind::Invalid, "invalid_alias", detail);
}

} // namespace

QString foldCase(const QString& text) {
    if (std::ranges::all_of(text, [](QChar c) { return c.unicode() < 0x80; })) return text.toLower();
    // Qt folds one character at a time, so it would tell "STRASSE" from "straße".
    icu::UnicodeString folded(reinterpret_cast<const char16_t*>(text.utf16()), static_cast<int>(text.size()));
    folded.foldCase();
    return QString::fromUtf16(folded.getBuffer(), folded.length()).normalized(QString::NormalizationForm_C);
}

Result<Code> Code::parse(const QString& text) {
    const auto tooLong = [] { return refuse(QString("An alias has at most %1 characters.").arg(maxLength)); };
    // Composing shrinks text fourfold at most, and is slow on long runs of marks.
    if (text.size() > qsizetype{8} * maxLength) return tooLong();
    const QString composed = text.normalized(QString::NormalizationForm_C);
    const QList<uint> characters = composed.toUcs4();
    if (characters.isEmpty()) return refuse("An alias has at least one character.");
    if (characters.size() > maxLength) return tooLong();

    bool afterLetter = false;
    for (const char32_t c : characters) {
        // Many scripts write their vowels as marks on a letter.
        afterLetter = QChar::isLetter(c) || (afterLetter && QChar::isMark(c));
        if (afterLetter || QChar::isDigit(c) || isPlainCodeCharacter(c)) continue;
        const QString shown = QChar::isPrint(c) ? u'"' + QString::fromUcs4(&c, 1) + u'"'
                                                : QString::asprintf("U+%04X", unsigned{c});
        return refuse(R"(An alias may hold only letters, digits, "-" and "_", not )" +
                      (c == ' ' ? QString("a space") : shown) + u'.');
    }
    return Code(composed.toStdString());
}

Result<Code> Code::parseAlias(const QString& text) {
    WAYPOST_TRY(Code code, parse(text));
    if (code.isRouteName()) return refuse(u'"' + text + "\" is a name that the server itself uses.");
    return code;
}

std::optional<Code> Code::fromPath(std::string_view path) {
    if (!path.starts_with('/')) return std::nullopt;
    const std::string_view name = withoutLeftovers(path.substr(1));
    if (!name.empty() && name.size() <= maxLength && isPlain(name)) return Code(std::string(name));

    if (name.find('/') != std::string_view::npos) return std::nullopt;

    auto code = parse(toText(withoutLeftovers(viewOf(QByteArray::fromPercentEncoding(toBytes(name))))));
    return code ? std::optional(*std::move(code)) : std::nullopt;
}

std::string Code::folded() const {
    if (!isPlain(m_utf8)) return foldCase(text()).toStdString();
    std::string lower = m_utf8;
    for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return lower;
}

bool Code::isRouteName() const {
    static constexpr std::array<std::string_view, 5> names{"api", "app", "healthz", "metrics", "readyz"};
    return std::ranges::find(names, folded()) != names.end();
}

} // namespace waypost
