#pragma once

#include "server/base/Settings.h"
#include "server/redis/Command.h"

#include <boost/container/devector.hpp>

// Each algorithm twice, side by side: in C++ for this process, and in Lua for Redis.
//
// Both take `cost` from an allowance, or as much of it as remains. A cost of zero only looks, and one
// below zero gives back. What is refused is not counted, so it never extends the wait.
namespace waypost::limiting {

struct Verdict {
    qint64 granted = 0;
    qint64 remaining = 0;
    Duration resetIn{}; // until the allowance is whole again
    Duration retryIn{}; // until one more is allowed; zero if one is
};

struct State {
    qint64 used = 0;
    Duration at{};
    boost::container::devector<Duration> log;
};

Verdict take(LimitAlgorithm algorithm, State& state, Rate rate, qint64 cost, Duration now);

// Keys: the bucket, and the index of live buckets. Arguments: count, period, cost, and the bucket's
// name in the index. It answers with a Verdict's numbers, and takes the time from Redis.
const redis::Script& scriptOf(LimitAlgorithm algorithm);

} // namespace waypost::limiting
