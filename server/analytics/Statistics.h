#pragma once

#include "server/api/StatsTypes.h"
#include "server/storage/Database.h"

namespace waypost {

// Of the link, or else of the query's tag, or else of all links. It waits.
Result<api::Stats> readStatistics(storage::Database& database, const api::StatsQuery& query,
                                  std::optional<qint64> linkId, Time now);

} // namespace waypost
