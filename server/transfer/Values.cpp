#include "server/transfer/Values.h"

#include "server/domain/Destination.h"
#include "server/transfer/Problems.h"

#include <QRegularExpression>

#include <cmath>

namespace waypost::transfer {
namespace {

bool isAmong(const QString& text, std::initializer_list<QStringView> words) {
    return std::ranges::any_of(words, [&](QStringView word) {
        return word.size() == text.size() && word.compare(text, Qt::CaseInsensitive) == 0;
    });
}

} // namespace

bool looksLikeUrl(const QString& text) {
    static const QRegularExpression start(R"(\A(https?://|([\w-]+\.)+\p{L}{2,}(:\d+)?([/?#]|\z)))",
                                          QRegularExpression::CaseInsensitiveOption |
                                              QRegularExpression::UseUnicodePropertiesOption);
    return text.contains(start);
}

bool meansNothing(const QString& text) {
    return text.isEmpty() ||
           isAmong(text, {u"-", u"n/a", u"null", u"none", u"never", u"0000-00-00", u"0000-00-00 00:00:00"});
}

// The server checks the rest.
Result<QString> readUrl(const QString& text) {
    if (text.startsWith(u"https://") || text.startsWith(u"http://")) return text;
    if (!looksLikeUrl(text)) return badRow("is not a URL that starts with http:// or https://.");
    return withDefaultScheme(text);
}

Result<qint64> readCount(const QString& text) {
    bool isNumber = false;
    if (const qint64 count = text.toLongLong(&isNumber); isNumber && count >= 0) return count;

    // A count is whole, so a mark before exactly three digits is no decimal point, in any language.
    static const QRegularExpression grouped(
        R"(\A[1-9]\d{0,2}([,. '\x{2019}])\d{3}(\1\d{3})*([.,]0{1,2})?\z)");
    QString digits = text.normalized(QString::NormalizationForm_KC);
    if (const auto match = grouped.match(digits); match.hasMatch()) digits.remove(match.captured(1));
    const double number = digits.replace(u',', u'.').toDouble(&isNumber);
    if (isNumber && number >= 0 && number < 1e18 && number == std::floor(number))
        return static_cast<qint64>(number);
    return badRow("is not a whole number of 0 or more.");
}

Result<bool> readFlag(const QString& text) {
    if (isAmong(text, {u"false", u"no", u"n", u"f", u"0"})) return false;
    if (isAmong(text, {u"true", u"yes", u"y", u"t", u"1"})) return true;
    return badRow("is neither true nor false.");
}

Result<LinkStatus> readStatus(const QString& text) {
    // Bitly's archived and hidden links still redirect.
    if (isAmong(text, {u"active", u"enabled", u"live", u"archived", u"hidden"})) return LinkStatus::Active;
    if (isAmong(text,
                {u"revoked", u"deleted", u"disabled", u"deactivated", u"inactive", u"banned", u"blocked"}))
        return LinkStatus::Revoked;
    if (const auto status = fromName<LinkStatus>(text.toLower())) return *status;
    return badRow("is not a status like active, revoked or expired. Change it, or ignore the column.");
}

QString asOneLine(QString text) {
    static const QRegularExpression controls(R"(\s*\p{Cc}[\s\p{Cc}]*)");
    if (std::ranges::none_of(std::as_const(text),
                             [](QChar c) { return c.category() == QChar::Other_Control; }))
        return text;
    return text.replace(controls, " ").trimmed();
}

} // namespace waypost::transfer
