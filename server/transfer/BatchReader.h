#pragma once

#include "server/transfer/RowConverter.h"

namespace waypost::transfer {

// The links of some rows, for one request.
struct Batch {
    // One for each link, and for each row that is refused before it is sent.
    struct Entry {
        Refusal refusal;             // without a cause, for a link
        std::size_t identity = 0;    // a hash of what the server knows the link by
        std::size_t destination = 0; // a hash too
    };

    std::vector<Entry> entries;
    std::vector<api::ImportLink> links;
    std::vector<std::size_t> claims; // sorted hashes, equal for links that could compete for one code
    qint64 rows = 0;
    std::vector<Note> notes; // about the file so far
    bool isLast = false;

    [[nodiscard]] bool competesWith(const Batch& other) const;
};

// The second reading of a file, which cuts it into batches.
class BatchReader {
public:
    static Result<std::unique_ptr<BatchReader>> open(const ImportOptions& options, const Survey& survey,
                                                     const Directory& directory);

    BatchReader(std::unique_ptr<RecordReader> records, RowConverter converter, std::vector<Note> notes)
        : m_records(std::move(records)), m_converter(std::move(converter)), m_notes(std::move(notes)) {}

    Result<Batch> next();

private:
    std::unique_ptr<RecordReader> m_records;
    RowConverter m_converter;
    std::vector<Note> m_notes;
    Record m_record;
    std::vector<api::ImportLink> m_links; // of m_record, which may not fit into one batch
    std::size_t m_linksTaken = 0;
};

} // namespace waypost::transfer
