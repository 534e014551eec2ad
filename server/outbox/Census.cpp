#include "server/outbox/Census.h"

namespace waypost {

using namespace std::chrono_literals;
using namespace storage;

qint64 Census::Counts::of(api::DeliveryState state, const QString& channel) const {
    qint64 total = 0;
    for (const outbox::Count& count : rows)
        if (count.state == state && (channel.isEmpty() || count.channel == channel)) total += count.rows;
    return total;
}

qint64 Census::Counts::waiting(const QString& channel) const {
    return of(api::DeliveryState::Pending, channel) + of(api::DeliveryState::Retrying, channel);
}

Census::Census(Database& database, Metrics& metrics)
    : m_database(database), m_waiting(metrics.gauge(metric::outboxWaiting)),
      m_dead(metrics.gauge(metric::outboxDead)), m_oldestAge(metrics.gauge(metric::outboxOldest)) {
    m_waiting = m_dead = m_oldestAge = unknownLevel;
}

Result<Census::Counts> Census::take() {
    constexpr qint64 smallOutbox = 5000;
    const std::scoped_lock lock(m_mutex);
    if (!m_goodUntil.hasExpired()) return m_last;

    const Stopwatch stopwatch;
    m_last = m_database.scan([](Sql& sql) -> Result<Counts> {
        Counts counts;
        WAYPOST_TRY(counts.rows, outbox::counts(sql));
        WAYPOST_TRY(counts.deadAllClears, outbox::countDead(sql, api::Event::AlertCleared));
        WAYPOST_TRY(const auto oldest, outbox::oldestWaiting(sql));
        WAYPOST_TRY(counts.at, outbox::now(sql));
        if (oldest) counts.oldestAge = std::max<Duration>(counts.at - *oldest, 0ms);
        return counts;
    });
    if (!m_last) {
        m_waiting = m_dead = m_oldestAge = unknownLevel;
        return m_last;
    }
    m_waiting = m_last->waiting();
    m_dead = m_last->of(api::DeliveryState::Dead);
    m_oldestAge = m_last->oldestAge.value_or(0ms).count();
    if (m_waiting + m_dead + m_last->of(api::DeliveryState::Delivered) > smallOutbox)
        m_goodUntil.setRemainingTime(std::min<std::chrono::nanoseconds>(20 * stopwatch.elapsed(), 30s));
    return m_last;
}

} // namespace waypost
