#include "server/cache/LowerTiers.h"

#include "server/storage/LinkTable.h"

namespace waypost {

using namespace std::chrono_literals;

LowerTiers::LowerTiers(LocalCache& local, RedisCache* redis, storage::Replicas& replicas,
                       storage::Database& primary, Metrics& metrics)
    : m_local(local), m_redis(redis), m_replicas(replicas), m_primary(primary),
      m_redisCounts{metrics.counter(metric::redisHits), metrics.counter(metric::redisMisses),
                    metrics.counter(metric::redisOutdated), metrics.histogram(metric::redisTime)},
      m_replicaCounts{metrics.counter(metric::replicaHits), metrics.counter(metric::replicaMisses),
                      metrics.counter(metric::replicaOutdated), metrics.histogram(metric::replicaTime)},
      m_lockWaits(metrics.counter(metric::lockWaits)), m_replicaReads(metrics.counter(metric::replicaReads)),
      m_primaryReads(metrics.counter(metric::primaryReads)),
      m_primaryTime(metrics.histogram(metric::primaryTime)) {}

Result<Resolution> LowerTiers::read(const std::string& key) {
    if (m_redis == nullptr) return fromDatabase(key);

    RedisCache::Found found = fromRedis(key);
    if (auto value = ifTrusted(key, std::move(found.value), m_redisCounts)) return *std::move(value);
    auto value = fromDatabase(key);
    if (value && !value->links.empty())
        m_redis->put(key, *value);
    else if (found.locked)
        m_redis->unlock(key);
    return value;
}

void LowerTiers::warm(const std::string& key, const Resolution& value) {
    m_local.put(key, value);
    if (m_redis != nullptr) m_redis->put(key, value);
}

// A link that goes viral misses on every node at once. One reads it, and the others wait a little
// for its answer, but never long: the lock only saves work.
RedisCache::Found LowerTiers::fromRedis(const std::string& key) {
    constexpr Duration longestPause = 32ms;
    const Stopwatch stopwatch;
    auto found = m_redis->findOrLock(key);
    if (found) m_redisCounts.time.record(stopwatch.elapsed());

    for (Duration pause = 1ms; found && !found->value && !found->locked && pause <= longestPause;
         pause *= 2) {
        if (pause == 1ms) m_lockWaits.add();
        std::this_thread::sleep_for(pause);
        found = m_redis->findOrLock(key);
    }
    return std::move(found).value_or(RedisCache::Found{});
}

std::optional<Resolution> LowerTiers::fromReplica(const std::string& key) {
    const std::size_t first = m_nextReplica++;
    for (std::size_t i = 0; i < m_replicas.size(); ++i) {
        storage::Replica& replica = m_replicas[(first + i) % m_replicas.size()];
        if (!replica.isInUse()) continue;
        const Stopwatch stopwatch;
        auto value = replica.read(key);
        if (!value) continue;
        m_replicaReads.add();
        m_replicaCounts.time.record(stopwatch.elapsed());
        // Its "no such code" may only mean "not yet".
        return ifTrusted(key, value->links.empty() ? std::nullopt : std::optional(*std::move(value)),
                         m_replicaCounts);
    }
    return std::nullopt;
}

Result<Resolution> LowerTiers::fromDatabase(const std::string& key) {
    if (auto value = fromReplica(key)) return *std::move(value);
    const Stopwatch stopwatch;
    WAYPOST_TRY(const auto family,
                m_primary.lookUp([&](storage::Sql& sql) { return storage::links::family(sql, key); }));
    m_primaryReads.add();
    m_primaryTime.record(stopwatch.elapsed());
    return family.resolution();
}

std::optional<Resolution> LowerTiers::ifTrusted(const std::string& key, std::optional<Resolution> value,
                                                const Counts& counts) {
    if (value && m_local.trusts(key, *value)) {
        counts.hits.add();
        return value;
    }
    counts.misses.add();
    if (value) counts.outdated.add();
    return std::nullopt;
}

} // namespace waypost
