#include "server/transfer/TextFile.h"

#include "server/base/Bytes.h"
#include "server/transfer/Problems.h"

#include <QFileInfo>

namespace waypost::transfer {

Result<void> TextFile::open(const QString& path, const QString& encoding) {
    if (const QFileInfo info(path); info.exists() && !info.isFile())
        return badFile(path + " is not a regular file. Save the links to one first.");
    m_file.setFileName(path);
    if (!m_file.open(QIODevice::ReadOnly)) return unreadable();

    const QByteArray start = m_file.peek(4);
    if (start == "PK\3\4" || start == "\xD0\xCF\x11\xE0")
        return badFile("The file is a workbook or an archive. Save its table as CSV.");
    const auto marked = QStringConverter::encodingForData(start);
    m_decoder = marked || encoding.isEmpty() ? QStringDecoder(marked.value_or(QStringConverter::Utf8))
                                             : QStringDecoder(encoding.toLatin1().constData());
    if (!m_decoder.isValid())
        return needsOption(option::encoding, quoted(encoding) + " is not an encoding, like windows-1252.");
    if (!marked && encoding.isEmpty() && start.contains('\0'))
        return needsOption(option::encoding,
                           "The file is not UTF-8 text. Name its encoding, such as UTF-16LE.");
    return {};
}

Result<std::string_view> TextFile::ahead() {
    while (!m_isAtEnd && m_text.size() - m_position < windowBytes) {
        m_text.erase(0, std::exchange(m_position, 0));
        WAYPOST_CHECK(readBlock());
    }
    return std::string_view(m_text).substr(m_position);
}

void TextFile::skip(std::size_t bytes) {
    m_line += std::ranges::count(std::string_view(m_text).substr(m_position, bytes), '\n');
    m_position += bytes;
}

Result<void> TextFile::skipLine() {
    for (const qint64 first = m_line; m_line == first;) {
        WAYPOST_TRY(const std::string_view text, ahead());
        if (text.empty()) break;
        skip(std::min(text.find('\n'), text.size() - 1) + 1);
    }
    return {};
}

Result<void> TextFile::readBlock() {
    const QByteArray bytes = m_file.read(2 * windowBytes);
    if (m_file.error() != QFile::NoError) return unreadable();
    m_isAtEnd = bytes.isEmpty();
    // One more byte makes the decoder give up on a character that the file broke off.
    QString text = m_decoder(m_isAtEnd ? QByteArray("\n") : bytes);
    if (m_isAtEnd) text = "\n";

    if (std::exchange(m_endedInReturn, text.endsWith(u'\r')) && text.startsWith(u'\n')) text.remove(0, 1);
    if (m_decoder.hasError()) text.truncate(text.indexOf(QChar::ReplacementCharacter));
    const QByteArray utf8 = m_encoder(text);
    for (std::string_view rest = viewOf(utf8); !rest.empty();) {
        const std::size_t end = rest.find('\r');
        m_text += rest.substr(0, end);
        if (end == std::string_view::npos) break;
        rest.remove_prefix(end + 1);
        if (!rest.starts_with('\n')) m_text += '\n';
    }
    if (!m_decoder.hasError()) return {};
    return needsOption(
        option::encoding,
        QString("Line %1 is not %2 text. Save the file as UTF-8, or name its encoding, such as "
                "windows-1252.")
            .arg(m_line + std::ranges::count(m_text, '\n'))
            .arg(QLatin1String(m_decoder.name())));
}

tl::unexpected<Error> TextFile::unreadable() const {
    return badFile("Can't read " + m_file.fileName() + ": " + m_file.errorString() + u'.');
}

} // namespace waypost::transfer
