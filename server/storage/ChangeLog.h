#pragma once

#include "server/domain/Resolution.h"
#include "server/storage/Sql.h"

// The cache keys that writes have made wrong, in commit order.
namespace waypost::storage::changes {

Result<Position> head(Sql& sql);
Result<Position> append(Sql& sql, const std::string& cacheKey, Time now);

} // namespace waypost::storage::changes
