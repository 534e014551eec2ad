#pragma once

#include "app/ctl/Output.h"

namespace waypost::ctl {

// Aligned columns. Nothing is cut short, so the column that can be long goes last.
class Table {
public:
    explicit Table(const QStringList& headings = {});

    void add(const QStringList& cells);
    // Prints the rows added since the last call. Columns only ever widen, so pages line up.
    void print(Output& output);
    void printAsSection(Output& output); // after a blank line

private:
    std::vector<QStringList> m_rows;
    std::vector<int> m_widths;
};

} // namespace waypost::ctl
