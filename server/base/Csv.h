#pragma once

#include <QStringList>

namespace waypost {

// One line of CSV, in UTF-8 and with its CRLF. A spreadsheet runs a cell that starts with =, +, - or @
// as a formula, so that gets an apostrophe first. So does one that would read as if it had got one.
QByteArray csvLine(const QStringList& cells);
// Takes that apostrophe off again.
QString withoutFormulaGuard(const QString& cell);

} // namespace waypost
