#pragma once

#include "server/cache/LocalCache.h"
#include "server/cache/RedisCache.h"
#include "server/storage/Replica.h"

namespace waypost {

// Where a miss of the local cache goes: Redis, a replica, the primary. The first two count only if
// the local cache trusts what they hold.
class LowerTiers {
public:
    // `redis` may be null.
    LowerTiers(LocalCache& local, RedisCache* redis, storage::Replicas& replicas, storage::Database& primary,
               Metrics& metrics);

    // It waits, and reflects every change that was confirmed before it began.
    Result<Resolution> read(const std::string& key);
    // After a commit, so that the first visit costs no read.
    void warm(const std::string& key, const Resolution& value);

private:
    struct Counts {
        Counter& hits;
        Counter& misses;
        Counter& outdated;
        Histogram& time;
    };

    RedisCache::Found fromRedis(const std::string& key);
    std::optional<Resolution> fromReplica(const std::string& key);
    Result<Resolution> fromDatabase(const std::string& key);
    std::optional<Resolution> ifTrusted(const std::string& key, std::optional<Resolution> value,
                                        const Counts& counts);

    LocalCache& m_local;
    RedisCache* m_redis;
    storage::Replicas& m_replicas;
    storage::Database& m_primary;
    std::atomic<std::size_t> m_nextReplica = 0;

    Counts m_redisCounts;
    Counts m_replicaCounts;
    Counter& m_lockWaits;
    Counter& m_replicaReads;
    Counter& m_primaryReads;
    Histogram& m_primaryTime;
};

} // namespace waypost
