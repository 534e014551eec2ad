#pragma once

#include "server/transfer/RecordReader.h"

#include <csv.h>

namespace waypost::transfer {

// Takes one row at a time from text, so that a stray quote spoils only its own line.
class CsvParser {
public:
    static constexpr char noSeparator = '\x1f';

    explicit CsvParser(char separator);
    ~CsvParser();
    Q_DISABLE_COPY_MOVE(CsvParser)

    // Reads the row that `text` starts with, and returns its length in bytes: 0 if no line ends in `text`.
    std::size_t parse(std::string_view text, Record& record);

private:
    std::size_t attempt(std::string_view text, unsigned char options, QStringList& cells);

    csv_parser m_parser{};
};

} // namespace waypost::transfer
