#pragma once

#include <QStringList>

namespace waypost::transfer {

struct TableShape {
    char separator = 0;
    QStringList headings;  // empty without a header
    std::size_t start = 0; // of the rows, in bytes

    // From the first lines of a file.
    static TableShape of(std::string_view text);
};

} // namespace waypost::transfer
