#pragma once

#include "server/storage/Sql.h"

// The one row that makes a database this installation's.
namespace waypost::storage::installation {

struct Identity {
    QByteArray id;
    QByteArray permutationKey;
    Time installedAt;
};

Result<std::optional<Identity>> read(Sql& sql);
Result<Identity> create(Sql& sql, Time now);

// The first of `count` numbers that nobody else will get. It is never below 1,000 times the seconds
// since installation, so a database restored from a backup skips the numbers of the links it lost.
Result<qint64> leaseCodeNumbers(Sql& sql, qint64 count, Time now);

} // namespace waypost::storage::installation
