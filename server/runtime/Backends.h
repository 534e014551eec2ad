#pragma once

#include "server/base/Settings.h"
#include "server/ops/OwnFigures.h"
#include "server/redis/Redis.h"
#include "server/storage/Replica.h"

namespace waypost {

// The servers that the settings name. Making this connects to no database.
struct Backends {
    Backends(const Settings& settings, const QString& dataDir, const Clock& clock, Metrics& metrics,
             Logger& log);

    // Once the database has said whose it is.
    void start(const QByteArray& installation);
    // Ends the Redis threads, whose callbacks reach into the services.
    void stop();
    [[nodiscard]] std::vector<OwnFigures::Backend> all() const;

    storage::Database database;
    storage::Replicas replicas;
    std::deque<redis::Redis> redisServers;
    redis::Redis* cacheRedis = nullptr;
    redis::Redis* limitsRedis = nullptr;
};

} // namespace waypost
