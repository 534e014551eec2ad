#include "server/ops/Publisher.h"

#include "server/storage/BulletinTable.h"

namespace waypost {

using namespace std::chrono_literals;
using namespace storage;

Publisher::Publisher(const OwnFigures& own, Database& database, const Clock& clock)
    : m_own(own), m_clock(clock), m_thread("publisher", [this, &database] {
          (void)database.note([this](Sql& sql) { return publish(sql); });
          // Shortly after each second has been sampled.
          return 1050ms - m_clock.now().time_since_epoch() % 1s;
      }) {}

Result<void> Publisher::publish(Sql& sql) {
    // A long backlog goes in parts, since confirmations share these connections.
    constexpr std::size_t mostAtOnce = 60;
    WAYPOST_CHECK(bulletins::setStatus(sql, m_own.nodeId, api::toJson(m_own.status())));

    m_next = std::min(m_next, m_clock.now()); // the clock may have stepped back
    const auto samples = m_own.history.since(m_next);
    for (const MetricsSample& sample : std::span(samples).first(std::min(samples.size(), mostAtOnce))) {
        const NodeSecond second{pack(sample.readings), m_own.topLinks.between(sample.at, sample.at + 1s)};
        WAYPOST_CHECK(bulletins::addSecond(sql, {sample.at, m_own.nodeId, api::toJson(second)}));
        m_next = sample.at + 1s;
    }

    if (m_clock.uptime() < m_tidyAt) return {};
    m_tidyAt = m_clock.uptime() + 1min;
    return bulletins::dropOlderThan(sql, MetricsHistory::length + 1min);
}

} // namespace waypost
