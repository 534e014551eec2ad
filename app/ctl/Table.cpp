#include "app/ctl/Table.h"

#include <algorithm>
#include <cwchar>

namespace waypost::ctl {
namespace {

// A Chinese character takes two of the terminal's columns, and an accent none.
int columnsOf(const QString& text) {
    int columns = 0;
    for (const wchar_t c : text.toStdWString()) columns += std::abs(wcwidth(c)); // -1 if unknown
    return columns;
}

} // namespace

Table::Table(const QStringList& headings) {
    if (!headings.isEmpty()) add(headings);
}

void Table::add(const QStringList& cells) {
    m_widths.resize(std::max<std::size_t>(m_widths.size(), cells.size()));
    QStringList& row = m_rows.emplace_back();
    for (qsizetype column = 0; column < cells.size(); ++column) {
        row << printable(cells[column]);
        if (column + 1 < cells.size()) m_widths[column] = std::max(m_widths[column], columnsOf(row.last()));
    }
}

void Table::print(Output& output) {
    for (QStringList& row : std::exchange(m_rows, {})) {
        if (row.size() > 1 && row.last().isEmpty()) row.removeLast(); // or its padding would end the line
        for (qsizetype column = 0; column + 1 < row.size(); ++column)
            row[column] += QString(m_widths[column] - columnsOf(row[column]), u' ');
        output.line(row.join("  "));
    }
}

void Table::printAsSection(Output& output) {
    output.line({});
    print(output);
}

} // namespace waypost::ctl
