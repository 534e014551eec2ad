#include "server/storage/ConnectionPool.h"

namespace waypost::storage {

Result<std::unique_ptr<Connection>> ConnectionPool::take() {
    std::unique_lock lock(m_mutex);
    while (!m_idle.empty()) {
        auto connection = std::move(m_idle.back());
        m_idle.pop_back();
        if (connection->isOpen()) return connection;
    }
    lock.unlock();
    return m_driver.connect(m_access);
}

Result<void> ConnectionPool::use(const std::function<Result<void>(Sql&)>& job) {
    if (!m_free.tryAcquire(1, 2000))
        return fail(ErrorKind::Unavailable, "overloaded",
                    "Every database connection is busy. Try again shortly.");
    const QSemaphoreReleaser release(m_free);
    WAYPOST_TRY(auto connection, take());
    auto outcome = job(*connection);
    const std::scoped_lock lock(m_mutex);
    // The idle ones lead to the same server. If it has gone silent, each would cost another deadline.
    if (!outcome && outcome.error().kind == ErrorKind::Unavailable)
        m_idle.clear();
    else
        m_idle.push_back(std::move(connection));
    return outcome;
}

} // namespace waypost::storage
