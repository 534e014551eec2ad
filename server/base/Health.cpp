#include "server/base/Health.h"

namespace waypost {

Health::Health(QString name, Gauge& up, const Clock& clock, Logger& log)
    : m_name(std::move(name)), m_up(up), m_clock(clock), m_log(log), m_since(clock.now()) {
    m_up = 1;
}

void Health::failed(Work work, const Error& error) {
    const std::scoped_lock lock(m_mutex);
    m_failures.insert(work, error);
    if (m_failing.exchange(true)) return;
    m_up = 0;
    m_since = m_clock.now();
    m_log.error("backend.down", {{"backend", m_name}, {"detail", error.detail}});
}

void Health::succeeded(Work work) {
    const std::scoped_lock lock(m_mutex);
    if (m_failures.remove(work) == 0 || !m_failures.isEmpty()) return;
    m_failing = false;
    m_up = 1;
    m_since = m_clock.now();
    m_log.info("backend.up", {{"backend", m_name}});
}

bool Health::isFailing(Work work) const {
    if (!m_failing) return false;
    const std::scoped_lock lock(m_mutex);
    return m_failures.contains(work);
}

Result<void> Health::check() const {
    if (!m_failing) return {};
    const std::scoped_lock lock(m_mutex);
    if (m_failures.contains(Work::Reading)) return fail(m_failures[Work::Reading]);
    return {};
}

Health::State Health::state() const {
    const std::scoped_lock lock(m_mutex);
    return {m_since, m_failures.isEmpty() ? std::nullopt : std::optional(m_failures.first())};
}

} // namespace waypost
