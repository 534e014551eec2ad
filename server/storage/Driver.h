#pragma once

#include "server/storage/Sql.h"

#include <memory>

namespace waypost::storage {

// One thread uses a connection at a time. Unavailable means the engine or its disk failed, and
// the connection should be dropped. Any other error is the statement's own.
class Connection : public Sql {
public:
    // Write transactions on one database run one after another, on every engine and across nodes.
    // So what a job has read stays true until it commits.
    virtual Result<void> beginWrite() = 0;
    // Durable once it succeeds.
    virtual Result<void> commit() = 0;
    virtual void rollback() = 0;
    // Grows with every execute() and insert().
    [[nodiscard]] virtual qint64 writeCount() const = 0;

    // 0 for an empty database.
    virtual Result<int> schemaVersion() = 0;
    virtual Result<void> setSchemaVersion(int version) = 0;
};

enum class Access : std::uint8_t { Read, Write };

class Driver {
public:
    Driver() = default;
    virtual ~Driver() = default;
    Q_DISABLE_COPY_MOVE(Driver)

    [[nodiscard]] virtual QString engine() const = 0;
    // Connecting changes nothing in the database.
    virtual Result<std::unique_ptr<Connection>> connect(Access access) = 0;
};

} // namespace waypost::storage
