#pragma once

#include "server/base/Clock.h"
#include "server/base/Metrics.h"
#include "server/base/Ticker.h"

#include <QHash>

namespace waypost {

// Where the cache misses of addresses past limits.miss wait. Refusing them outright would let one
// scanner lock out everyone behind its address. Here they are looked up one at a time, with a pause
// between, and addresses take turns. So all scanners together cost the database one reader at most.
class SlowLane {
public:
    static constexpr std::size_t roomPerCaller = 512;
    static constexpr qint64 room = 4096;
    static constexpr std::chrono::seconds longestWait{5};

    // Runs on the lane's thread, and may wait. It is told if it has queued too long to be worth doing.
    using Job = std::function<void(bool inTime)>;

    SlowLane(const Clock& clock, Metrics& metrics);

    void hold(const QString& caller, Duration duration);
    [[nodiscard]] bool holds(const QString& caller) const;
    // False if there is no room.
    [[nodiscard]] bool enqueue(const QString& caller, Job job);
    // Drops the jobs that wait.
    void stop() { m_thread.reset(); }

private:
    struct Waiting {
        Job job;
        Duration since;
    };

    Duration runNext();

    const Clock& m_clock;
    Gauge& m_waiting;
    mutable std::mutex m_mutex;
    QHash<QString, Duration> m_heldUntil;
    QHash<QString, std::deque<Waiting>> m_queues;
    std::deque<QString> m_turns;
    std::optional<Ticker> m_thread;
};

} // namespace waypost
