#pragma once

#include "server/storage/Driver.h"

// A look into a database, past the server. `database` is a SQLite file's path or a PostgreSQL URL.
// A failure ends the test.
namespace waypost::test {

std::unique_ptr<storage::Connection> connectTo(const QString& database,
                                               storage::Access access = storage::Access::Scan);

// The first cell of the answer.
QString stored(const QString& database, std::string_view query);

} // namespace waypost::test
