#include "server/base/Csv.h"

#include <algorithm>

namespace waypost {
namespace {

bool needsGuard(QStringView cell) {
    while (cell.startsWith(u'\'')) cell = cell.mid(1);
    return !cell.isEmpty() && QStringView(u"=+-@\t\r").contains(cell.front());
}

// Semicolons and tabs too, since a spreadsheet may take them for the separator.
bool needsQuotes(QChar c) {
    return c == u',' || c == u'"' || c == u';' || c < u' ';
}

} // namespace

QByteArray csvLine(const QStringList& cells) {
    QStringList written = cells;
    for (QString& cell : written) {
        if (needsGuard(cell)) cell.prepend(u'\'');
        if (std::ranges::any_of(std::as_const(cell), needsQuotes))
            cell = u'"' + cell.replace(u'"', "\"\"") + u'"';
    }
    return written.join(u',').toUtf8() + "\r\n";
}

QString withoutFormulaGuard(const QString& cell) {
    return cell.startsWith(u'\'') && needsGuard(cell) ? cell.mid(1) : cell;
}

} // namespace waypost
