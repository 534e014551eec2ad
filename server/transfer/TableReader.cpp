#include "server/transfer/CsvParser.h"
#include "server/transfer/TableShape.h"
#include "server/transfer/TextFile.h"

namespace waypost::transfer {
namespace {

class TableReader : public RecordReader {
public:
    TableReader(std::unique_ptr<TextFile> file, const TableShape& shape, std::string_view preamble)
        : m_file(std::move(file)), m_parser(shape.separator), m_headings(shape.headings) {
        const bool skipsUrl = preamble.find("://") != std::string_view::npos;
        m_file->skip(preamble.size());
        if (skipsUrl)
            m_notes.push_back({QString("Line %1 is the header, so the URLs above it are left out.")
                                   .arg(m_file->line() - 1)});
    }

    Result<bool> read(Record& record) override {
        while (true) {
            WAYPOST_TRY(const std::string_view text, m_file->ahead());
            if (text.empty()) return false;
            record.line = m_file->line();
            const std::size_t length = m_parser.parse(text.substr(0, TextFile::windowBytes), record);
            m_file->skip(length);
            if (length == 0) {
                record.fault = "The line is far longer than any link.";
                WAYPOST_CHECK(m_file->skipLine());
            }
            if (!m_headings.isEmpty() && record.cells.size() > m_headings.size()) refuseAsTooWide(record);
            // Files that were joined have a header each.
            if (!record.fault.isEmpty() || (!record.cells.isEmpty() && record.cells != m_headings))
                return true;
        }
    }

    [[nodiscard]] QStringList headings() const override { return m_headings; }
    [[nodiscard]] std::vector<Note> notes() const override { return m_notes; }

private:
    void refuseAsTooWide(Record& record) const {
        record.fault = QString("The row has %1 cells, and the header %2. Put quotes around a cell that holds "
                               "the separator.")
                           .arg(record.cells.size())
                           .arg(m_headings.size());
    }

    std::unique_ptr<TextFile> m_file;
    CsvParser m_parser;
    QStringList m_headings;
    std::vector<Note> m_notes;
};

} // namespace

Result<std::unique_ptr<RecordReader>> readTable(std::unique_ptr<TextFile> file) {
    WAYPOST_TRY(const std::string_view text, file->ahead());
    const TableShape shape = TableShape::of(text);
    return std::make_unique<TableReader>(std::move(file), shape, text.substr(0, shape.start));
}

} // namespace waypost::transfer
