#include "server/transfer/CsvParser.h"

#include "server/base/Bytes.h"
#include "server/base/Csv.h"

namespace waypost::transfer {
namespace {

struct Row {
    QStringList& cells;
    bool hasEnded = false;
};

void addCell(void* bytes, std::size_t size, void* row) {
    QStringList& cells = static_cast<Row*>(row)->cells;
    if (size == 0)
        cells.emplace_back();
    else
        cells << withoutFormulaGuard(toText({static_cast<const char*>(bytes), size}).trimmed());
}

void endRow(int /*terminator*/, void* row) {
    static_cast<Row*>(row)->hasEnded = true;
}

} // namespace

CsvParser::CsvParser(char separator) {
    csv_init(&m_parser, 0);
    csv_set_delim(&m_parser, separator);
}

CsvParser::~CsvParser() {
    csv_free(&m_parser);
}

std::size_t CsvParser::parse(std::string_view text, Record& record) {
    record.fault.clear();
    if (const std::size_t length = attempt(text, CSV_STRICT, record.cells)) return length;
    // A quote inside a bare cell, as in 5" disks, is plain enough on one line.
    const std::string_view line = text.substr(0, text.find('\n') + 1);
    if (attempt(line, 0, record.cells) == 0) {
        record.cells.clear();
        record.fault = "A quoted cell does not end at its closing quote. Inside one, write a quote twice.";
    }
    return line.size();
}

std::size_t CsvParser::attempt(std::string_view text, unsigned char options, QStringList& cells) {
    csv_set_opts(&m_parser, options | CSV_REPALL_NL);
    cells.clear();
    Row row{cells};
    std::size_t length = 0;
    while (!row.hasEnded) {
        const std::string_view rest = text.substr(length);
        const std::size_t size = rest.find('\n') + 1;
        if (size == 0 || csv_parse(&m_parser, rest.data(), size, addCell, endRow, &row) != size) {
            csv_fini(&m_parser, nullptr, nullptr, nullptr);
            return 0;
        }
        length += size;
    }
    while (!cells.isEmpty() && cells.last().isEmpty()) cells.removeLast();
    return length;
}

} // namespace waypost::transfer
