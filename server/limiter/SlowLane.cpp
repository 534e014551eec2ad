#include "server/limiter/SlowLane.h"

namespace waypost {

using namespace std::chrono_literals;

SlowLane::SlowLane(const Clock& clock, Metrics& metrics)
    : m_clock(clock), m_waiting(metrics.gauge(metric::slowLane)) {
    m_thread.emplace("slow lane", [this] { return runNext(); });
}

void SlowLane::hold(const QString& caller, Duration duration) {
    // A caller that is forgotten here is held again by its next unknown code.
    constexpr qsizetype mostHeld = 20'000;
    const std::scoped_lock lock(m_mutex);
    if (m_heldUntil.size() >= mostHeld) m_heldUntil.clear();
    m_heldUntil.insert(caller, m_clock.uptime() + duration);
}

bool SlowLane::holds(const QString& caller) const {
    const std::scoped_lock lock(m_mutex);
    return m_heldUntil.value(caller, Duration::min()) > m_clock.uptime();
}

bool SlowLane::enqueue(const QString& caller, Job job) {
    const std::scoped_lock lock(m_mutex);
    if (m_waiting >= room) return false;
    std::deque<Waiting>& queue = m_queues[caller];
    if (queue.size() >= roomPerCaller) return false;
    if (queue.empty()) m_turns.push_back(caller);
    queue.push_back({std::move(job), m_clock.uptime()});
    ++m_waiting;
    m_thread->wake();
    return true;
}

Duration SlowLane::runNext() {
    constexpr Duration pause = 2ms;
    std::unique_lock lock(m_mutex);
    if (m_turns.empty()) return 1h;
    const QString caller = std::move(m_turns.front());
    m_turns.pop_front();
    std::deque<Waiting>& queue = m_queues[caller];
    const Waiting next = std::move(queue.front());
    queue.pop_front();
    if (queue.empty())
        m_queues.remove(caller);
    else
        m_turns.push_back(caller);
    --m_waiting;
    lock.unlock();

    const bool inTime = m_clock.uptime() - next.since < longestWait;
    next.job(inTime);
    // Not as the ticker's wait, which each arrival would cut short.
    if (inTime) std::this_thread::sleep_for(pause);
    return Duration::zero();
}

} // namespace waypost
