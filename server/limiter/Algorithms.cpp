#include "server/limiter/Algorithms.h"

namespace waypost::limiting {
namespace {

qint64 dividedRoundingUp(qint64 a, qint64 b) {
    return (a + b - 1) / b;
}

// The bucket is kept as a debt. A token adds `period` to it, and each millisecond pays off `count`,
// so whole numbers are exact at any rate. A debt from before the limit was lowered is cut to fit.
Verdict tokenBucket(State& state, Rate rate, qint64 cost, Duration now) {
    const qint64 period = rate.period.count();
    const qint64 capacity = rate.count * period;
    const qint64 paid = std::min(now - state.at, rate.period).count() * rate.count;
    const qint64 debt = std::max<qint64>(std::min(state.used, capacity) - paid, 0);
    const qint64 granted = std::min(cost, (capacity - debt) / period);
    state.used = std::max<qint64>(debt + (granted * period), 0);
    state.at = now;
    return {granted, (capacity - state.used) / period, Duration(dividedRoundingUp(state.used, rate.count)),
            Duration(dividedRoundingUp(std::max<qint64>(state.used + period - capacity, 0), rate.count))};
}

constexpr const char* tokenBucketLua = R"(
    local state = redis.call('HMGET', bucket, 'used', 'at')
    local capacity = count * period
    local paid = math.max(now - (state[2] or now), 0) * count
    local debt = math.max(math.min(state[1] or 0, capacity) - paid, 0)
    granted = math.min(cost, math.floor((capacity - debt) / period))
    local used = math.max(debt + granted * period, 0)
    if granted ~= 0 then redis.call('HSET', bucket, 'used', used, 'at', now) end
    remaining = math.floor((capacity - used) / period)
    resetIn = math.ceil(used / count)
    retryIn = math.ceil(math.max(used + period - capacity, 0) / count)
)";

// A caller's window begins with its first attempt, so callers don't all come back at once.
Verdict fixedWindow(State& state, Rate rate, qint64 cost, Duration now) {
    if (state.used == 0 || now >= state.at + rate.period) state = {.at = now};
    const qint64 granted = std::min(cost, std::max<qint64>(rate.count - state.used, 0));
    state.used = std::max<qint64>(state.used + granted, 0);
    const qint64 remaining = std::max<qint64>(rate.count - state.used, 0);
    const Duration resetIn = state.used == 0 ? Duration::zero() : state.at + rate.period - now;
    return {granted, remaining, resetIn, remaining == 0 ? resetIn : Duration::zero()};
}

constexpr const char* fixedWindowLua = R"(
    local state = redis.call('HMGET', bucket, 'used', 'at')
    local used, at = tonumber(state[1] or 0), tonumber(state[2] or 0)
    if used == 0 or now >= at + period then used, at = 0, now end
    granted = math.min(cost, math.max(count - used, 0))
    used = math.max(used + granted, 0)
    if granted ~= 0 then redis.call('HSET', bucket, 'used', used, 'at', at) end
    remaining = math.max(count - used, 0)
    resetIn = used == 0 and 0 or at + period - now
    retryIn = remaining == 0 and resetIn or 0
)";

// Exact over any span, for a time stamp of memory for each attempt.
Verdict slidingLog(State& state, Rate rate, qint64 cost, Duration now) {
    auto& log = state.log;
    while (!log.empty() && log.front() + rate.period <= now) log.pop_front();
    const qint64 granted = std::min(cost, std::max<qint64>(rate.count - std::ssize(log), 0));
    const qint64 used = std::max<qint64>(std::ssize(log) + granted, 0);
    log.resize_back(used, now);
    return {granted, std::max<qint64>(rate.count - used, 0),
            used == 0 ? Duration::zero() : log.back() + rate.period - now,
            used < rate.count ? Duration::zero() : log[used - rate.count] + rate.period - now};
}

constexpr const char* slidingLogLua = R"(
    local function timeLeft(index) return (redis.call('LINDEX', bucket, index) or math.huge) + period - now end
    while timeLeft(0) <= 0 do redis.call('LPOP', bucket) end
    granted = math.min(cost, math.max(count - redis.call('LLEN', bucket), 0))
    for _ = 1, granted do redis.call('RPUSH', bucket, now) end
    if granted < 0 then redis.call('LTRIM', bucket, 0, granted - 1) end
    local used = redis.call('LLEN', bucket)
    remaining = math.max(count - used, 0)
    resetIn = used == 0 and 0 or timeLeft(-1)
    retryIn = used < count and 0 or timeLeft(used - count)
)";

// A bucket expires once it is whole. The index keeps the thousand that are furthest from that.
redis::Script scriptAround(const char* algorithm) {
    constexpr const char* before = R"(
        local bucket, index = KEYS[1], KEYS[2]
        local count, period, cost = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
        local time = redis.call('TIME')
        local now = time[1] * 1000 + math.floor(time[2] / 1000)
        local granted, remaining, resetIn, retryIn
    )";
    constexpr const char* after = R"(
        if granted ~= 0 then
            redis.call('PEXPIRE', bucket, resetIn)
            redis.call('ZADD', index, now + resetIn, ARGV[4])
            redis.call('ZREMRANGEBYSCORE', index, '-inf', now)
            redis.call('ZREMRANGEBYRANK', index, 0, -1001)
            if redis.call('PTTL', index) < resetIn then redis.call('PEXPIRE', index, resetIn) end
        end
        return {granted, remaining, resetIn, retryIn}
    )";
    return {QByteArray(before) + algorithm + after};
}

} // namespace

Verdict take(LimitAlgorithm algorithm, State& state, Rate rate, qint64 cost, Duration now) {
    if (algorithm == LimitAlgorithm::TokenBucket) return tokenBucket(state, rate, cost, now);
    return algorithm == LimitAlgorithm::FixedWindow ? fixedWindow(state, rate, cost, now)
                                                    : slidingLog(state, rate, cost, now);
}

const redis::Script& scriptOf(LimitAlgorithm algorithm) {
    static const std::array scripts{scriptAround(tokenBucketLua), scriptAround(fixedWindowLua),
                                    scriptAround(slidingLogLua)};
    return scripts.at(static_cast<std::size_t>(algorithm));
}

} // namespace waypost::limiting
