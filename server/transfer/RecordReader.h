#pragma once

#include "server/transfer/ImportTypes.h"

#include <memory>

namespace waypost::transfer {

// A row of a table, or an object of a JSON list.
struct Record {
    qint64 line = 0;
    QStringList cells; // trimmed; the last ones may be missing
    QString fault;     // why it could not be read, if so
};

// Gives a file's records in order, without the empty ones.
class RecordReader {
public:
    // Tells the format from the content.
    static Result<std::unique_ptr<RecordReader>> open(const ImportOptions& options);

    virtual ~RecordReader() = default;

    // False at the end.
    virtual Result<bool> read(Record& record) = 0;
    // In JSON, these two are complete only at the end.
    [[nodiscard]] virtual QStringList headings() const = 0;
    [[nodiscard]] virtual std::vector<Note> notes() const = 0;
};

class TextFile;

Result<std::unique_ptr<RecordReader>> readTable(std::unique_ptr<TextFile> file);
Result<std::unique_ptr<RecordReader>> readJson(std::unique_ptr<TextFile> file);

} // namespace waypost::transfer
