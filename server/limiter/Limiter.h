#pragma once

#include "server/cluster/Roster.h"
#include "server/limiter/CallerRules.h"
#include "server/limiter/LocalBuckets.h"
#include "server/limiter/RedisBuckets.h"

namespace waypost {

// The limiter's answer to a caller who asked for some of an allowance.
struct Grant : limiting::Verdict {
    limiting::BucketName bucket;
    std::optional<Rate> rate; // empty where nothing was counted
    Error refusal;            // for whatever was not granted
};

// Applies the policies: in Redis if there is one, and otherwise, or while that is down, in this process.
class Limiter {
public:
    using Done = std::function<void(const Grant&)>;

    // `redis` may be null.
    Limiter(const Settings& settings, redis::Redis* redis, const Roster& roster, const Clock& clock,
            Metrics& metrics);

    // One attempt. It never waits: `done` runs now or later, on any thread.
    void attempt(api::Policy policy, const Caller& caller, Done done);
    // These wait. After reserve(), settle() gives back what was not spent, and counts the outcome.
    Grant attempt(api::Policy policy, const Caller& caller);
    Grant reserve(api::Policy policy, const Caller& caller, qint64 cost);
    void settle(Grant& grant, qint64 spent, qint64 refused);

    // Set if an operator has blocked the address.
    [[nodiscard]] std::optional<Error> blocked(const Address& address) const;
    [[nodiscard]] CallerRules& rules() { return m_rules; }

    Result<void> resetShared(const limiting::BucketName& name);
    void resetLocally(quint64 bucketId) { m_local.reset(bucketId); }

    [[nodiscard]] std::optional<Rate> rateOf(api::Policy policy) const;
    [[nodiscard]] bool isShared() const { return m_shared.has_value(); }
    // Why Redis is not counting, if it should be.
    [[nodiscard]] std::optional<Error> degradation() const;
    // Emptiest first. It waits.
    std::vector<api::Bucket> liveBuckets(std::size_t most);

private:
    void decide(api::Policy policy, const Caller& caller, qint64 cost, Done done);
    void take(const limiting::BucketName& bucket, qint64 cost, Done done);
    void takeLocally(const limiting::BucketName& bucket, qint64 cost, const Done& done);
    void count(api::Policy policy, qint64 allowed, qint64 refused);

    const Settings& m_settings;
    const Roster& m_roster;
    const Clock& m_clock;
    CallerRules m_rules;
    limiting::LocalBuckets m_local;
    std::optional<limiting::RedisBuckets> m_shared;
    std::vector<Counter*> m_allowed;
    std::vector<Counter*> m_refused;
};

} // namespace waypost
