#include "server/runtime/Backends.h"

#include "server/storage/sqlite/SqliteDriver.h"
#include "server/storage/sqlite/SqliteFiles.h"

namespace waypost {
namespace {

using namespace storage;

std::unique_ptr<Driver> driverFor(const Settings& settings, const QString& dataDir) {
    if (settings.databaseUrl.isEmpty()) return std::make_unique<SqliteDriver>(files::databaseIn(dataDir));
    return std::make_unique<PostgresDriver>(settings.databaseUrl, PostgresDriver::Role::Primary);
}

} // namespace

Backends::Backends(const Settings& settings, const QString& dataDir, const Clock& clock, Metrics& metrics,
                   Logger& log)
    : database(driverFor(settings, dataDir), clock, metrics, log) {
    for (const QString& url : settings.replicaUrls)
        if (std::ranges::count(replicas, PostgresDriver(url, PostgresDriver::Role::Replica).name(),
                               &Replica::name) == 0)
            replicas.emplace_back(url, database, clock, metrics, log);
    if (settings.redis)
        cacheRedis =
            &redisServers.emplace_back(*settings.redis, "redis", metrics.gauge(metric::redisUp), clock, log);
    limitsRedis = settings.limitsRedis
                      ? &redisServers.emplace_back(*settings.limitsRedis, "limits_redis",
                                                   metrics.gauge(metric::limitsRedisUp), clock, log)
                      : cacheRedis;
}

void Backends::start(const QByteArray& installation) {
    for (redis::Redis& redis : redisServers) redis.setInstallation(installation);
    for (Replica& replica : replicas) replica.startWatching(installation);
}

void Backends::stop() {
    for (redis::Redis& redis : redisServers) redis.stop();
}

std::vector<OwnFigures::Backend> Backends::all() const {
    std::vector<OwnFigures::Backend> backends{{database.engine(), &database.health()}};
    for (const Replica& replica : replicas) backends.push_back({database.engine(), &replica.health()});
    for (const redis::Redis& redis : redisServers) backends.push_back({"redis", &redis.health()});
    return backends;
}

} // namespace waypost
