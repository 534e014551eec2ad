#pragma once

#include "server/storage/Database.h"

namespace waypost::storage {

// Commits a job again and again until it has found no rows, so that other writes get their turn in
// between. The job says how many it dealt with.
inline Result<void> inBatches(Database& database, const std::function<Result<qint64>(Sql&)>& job) {
    while (true) {
        WAYPOST_TRY(const qint64 rows, database.write(job));
        if (rows == 0) return {};
    }
}

} // namespace waypost::storage
