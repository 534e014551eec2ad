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
    // The same, for work that may take minutes, or wait for another node's.
    virtual Result<void> beginMigration() { return beginWrite(); }
    // Durable once it succeeds.
    virtual Result<void> commit() = 0;
    virtual void rollback() = 0;
    // Grows with every execute() and insert().
    [[nodiscard]] virtual qint64 writeCount() const = 0;

    // 0 for an empty database.
    virtual Result<int> schemaVersion() = 0;
    virtual Result<void> setSchemaVersion(int version) = 0;

    // Differs from what it was if the data may have been rolled back since, by a failover or a restore.
    virtual Result<QByteArray> lineage() { return "file"; }
    // False if the server has closed the connection while it lay idle. It does not wait.
    virtual bool isOpen() { return true; }
    // Returns after `patience` at the latest. A notice is only a hint: one may be lost.
    virtual Result<void> waitForNotice(Duration /*patience*/) { return {}; }
};

enum class Access : std::uint8_t {
    Lookup, // reads by key, with a short deadline
    Scan,   // reads that may take a while
    Write,
    Note, // single statements that a node reports with, which wait for no replica
};

class Driver {
public:
    Driver() = default;
    virtual ~Driver() = default;
    Q_DISABLE_COPY_MOVE(Driver)

    [[nodiscard]] virtual QString engine() const = 0;
    // Where the database is, without credentials.
    [[nodiscard]] virtual QString name() const = 0;
    // Connecting changes nothing in the database.
    virtual Result<std::unique_ptr<Connection>> connect(Access access) = 0;
};

} // namespace waypost::storage
