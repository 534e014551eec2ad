#include "app/ctl/UrlList.h"

#include "server/domain/Destination.h"

#include <QRegularExpression>
#include <QStringDecoder>

#include <algorithm>

namespace waypost::ctl {
namespace {

auto refuse(const QString& detail) {
    return fail(ErrorKind::Invalid, "invalid_url", detail, "long_url");
}

// A spreadsheet quotes a cell that holds a comma or a quote.
QString unquoted(const QString& cell) {
    if (cell.size() < 2 || !cell.startsWith(u'"') || !cell.endsWith(u'"')) return cell;
    return cell.mid(1).chopped(1).replace(R"("")", R"(")").trimmed();
}

Result<QString> urlIn(const QString& line) {
    if (line.contains(QChar::ReplacementCharacter) || line.contains(QChar::Null))
        return refuse("This is not UTF-8 text. Save the file as UTF-8.");
    const QString typed = unquoted(line);
    QString url = withDefaultScheme(typed);
    // Checked here as well as by the server, so that no line can make its whole batch too large.
    WAYPOST_TRY(const Destination destination, Destination::parse(url));
    // Or else a heading such as "Links" would become a link to https://links.
    if (url != typed && !destination.host().contains('.'))
        return refuse(u'"' + typed + "\" doesn't look like a URL. If it is one, start it with https://.");
    return url;
}

// A URL may hold commas, but the same number of them on every line is how a table looks, and its
// other columns would end up in the destinations.
bool hasColumns(QStringList lines) {
    static const QRegularExpression quotedCell(R"("[^"]*")");
    lines.removeAll(QString());
    for (QString& line : lines) line.remove(quotedCell);
    const auto isSeparator = [&](QChar mark) {
        const qsizetype count = lines.first().count(mark);
        return count > 0 &&
               std::ranges::all_of(lines, [&](const QString& line) { return line.count(mark) == count; });
    };
    return lines.size() > 1 && (isSeparator(u',') || isSeparator(u';'));
}

QStringList linesOf(const QByteArray& file) {
    static const QRegularExpression lineEnd("\r*\n|\r");
    QStringDecoder decode(QStringConverter::encodingForData(file).value_or(QStringConverter::Utf8),
                          QStringConverter::Flag::Stateless);
    const QString text = decode(file);

    QStringList lines = text.split(lineEnd);
    for (QString& line : lines) {
        // Files that were joined with cat have a mark at the start of each.
        if (line.startsWith(QChar::ByteOrderMark)) line.remove(0, 1);
        line = line.trimmed();
    }
    return lines;
}

} // namespace

Result<std::vector<ListedUrl>> readUrlList(const QByteArray& file) {
    const QStringList lines = linesOf(file);
    if (hasColumns(lines))
        return refuse("The input looks like a table. Keep only its column of URLs, or, if the commas or "
                      "semicolons are part of the URLs, put each line in double quotes.");

    std::vector<ListedUrl> urls;
    for (qsizetype index = 0; index < lines.size(); ++index)
        if (!lines[index].isEmpty()) urls.push_back({index + 1, urlIn(lines[index])});
    return urls;
}

} // namespace waypost::ctl
