#pragma once

#include "server/storage/Driver.h"

namespace waypost::storage {

// One file in WAL mode with synchronous=FULL. Only the one writing connection checkpoints, since
// SQLite 3.40 can corrupt a file that two connections write and checkpoint at once.
class SqliteDriver final : public Driver {
public:
    explicit SqliteDriver(QString path) : m_path(std::move(path)) {}

    [[nodiscard]] QString engine() const override { return "sqlite"; }
    [[nodiscard]] QString name() const override { return m_path; }
    Result<std::unique_ptr<Connection>> connect(Access access) override;

private:
    QString m_path;
};

} // namespace waypost::storage
