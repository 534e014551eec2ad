#include "app/ctl/UrlList.h"

#include "server/domain/Destination.h"

#include <QRegularExpression>
#include <QStringDecoder>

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

} // namespace

std::vector<ListedUrl> readUrlList(const QByteArray& file) {
    static const QRegularExpression lineEnd("\r*\n|\r");
    QStringDecoder decode(QStringConverter::encodingForData(file).value_or(QStringConverter::Utf8),
                          QStringConverter::Flag::Stateless);
    const QString text = decode(file);

    std::vector<ListedUrl> urls;
    qint64 number = 0;
    for (QString line : text.split(lineEnd)) {
        ++number;
        // Files that were joined with cat have a mark at the start of each.
        if (line.startsWith(QChar::ByteOrderMark)) line.remove(0, 1);
        line = line.trimmed();
        if (!line.isEmpty()) urls.push_back({number, urlIn(line)});
    }
    return urls;
}

} // namespace waypost::ctl
