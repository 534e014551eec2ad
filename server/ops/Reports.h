#pragma once

#include "server/api/CacheTypes.h"
#include "server/backup/Backups.h"
#include "server/cache/Lease.h"
#include "server/limiter/Limiter.h"
#include "server/ops/Observatory.h"
#include "server/storage/Replica.h"

namespace waypost {

// What the console's panels show. None of it needs the database to be up.
struct Reports {
    Observatory& observatory;
    const Settings& settings;
    const QString& nodeId;
    const Lease& lease;
    const Clock& clock;
    storage::Database& database;
    const storage::Replicas& replicas;
    redis::Redis* redis; // may be null
    Limiter& limits;
    const Backups& backups;

    [[nodiscard]] api::Overview overview(const View& view) const;
    [[nodiscard]] api::CacheReport cache(const View& view) const;
    [[nodiscard]] api::LimiterReport limiter(const View& view) const;
    [[nodiscard]] api::ReplicationReport replication(const View& view) const;
};

} // namespace waypost
