#pragma once

#include "server/domain/Resolution.h"
#include "server/redis/Redis.h"

namespace waypost {

// The cache that nodes share. Nothing in it is trusted: each value carries its stamp, and the reader
// judges that. So a write that is lost, or that arrives late, costs a read and no more.
class RedisCache {
public:
    struct Found {
        std::optional<Resolution> value;
        bool locked = false; // there is no value, and the caller is the one to fetch it
        Duration timeLeft{};
    };

    RedisCache(redis::Redis& redis, Duration ttl, const Clock& clock)
        : m_redis(redis), m_ttl(ttl), m_clock(clock) {}

    Result<Found> findOrLock(const std::string& key);
    Result<Found> peek(const std::string& key);
    // These two do not wait. Absent codes are not stored, so that a scanner can't fill Redis.
    void put(const std::string& key, const Resolution& value);
    void unlock(const std::string& key);

    [[nodiscard]] redis::Redis& redis() const { return m_redis; }

private:
    Result<Found> find(const std::string& key, Duration lockTime);
    [[nodiscard]] redis::Command command(const redis::Script& script, const std::string& key,
                                         const QByteArrayList& arguments) const;

    redis::Redis& m_redis;
    Duration m_ttl;
    const Clock& m_clock;
};

} // namespace waypost
