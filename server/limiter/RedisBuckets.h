#pragma once

#include "server/limiter/Buckets.h"
#include "server/redis/Redis.h"

namespace waypost::limiting {

// In Redis, for the whole fleet. Each attempt is one atomic script.
class RedisBuckets final : public Buckets {
public:
    RedisBuckets(LimitAlgorithm algorithm, redis::Redis& redis) : m_algorithm(algorithm), m_redis(redis) {}

    void take(const BucketName& name, Rate rate, qint64 cost, Done done) override;
    Result<std::vector<BucketName>> live() override;
    Result<void> reset(const BucketName& name);

    [[nodiscard]] const Health& health() const { return m_redis.health(); }

private:
    [[nodiscard]] QByteArray keyOf(const QByteArray& name) const;

    LimitAlgorithm m_algorithm;
    redis::Redis& m_redis;
};

} // namespace waypost::limiting
