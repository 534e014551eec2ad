#include "server/storage/SharedCommits.h"

#include <pthread.h>

namespace waypost::storage {

SharedCommits::SharedCommits(Connect reconnect, std::unique_ptr<Connection> connection, Counter& commits)
    : m_reconnect(std::move(reconnect)), m_connection(std::move(connection)), m_commits(commits),
      m_thread([this](const std::stop_token& stop) { work(stop); }) {}

Result<void> SharedCommits::run(const Job& job) {
    std::unique_lock lock(m_mutex);
    auto outcome = m_queue.emplace_back(Waiting{&job}).promise.get_future();
    lock.unlock();
    m_arrived.notify_one();
    return outcome.get();
}

void SharedCommits::work(const std::stop_token& stop) {
    pthread_setname_np(pthread_self(), "commits");
    std::unique_lock lock(m_mutex);
    while (m_arrived.wait(lock, stop, [this] { return !m_queue.empty(); })) {
        std::vector<Waiting> group = std::exchange(m_queue, {});
        lock.unlock();
        settle(group);
        for (Waiting& waiting : group) waiting.promise.set_value(std::move(waiting.outcome));
        lock.lock();
    }
}

void SharedCommits::settle(std::span<Waiting> group) {
    const auto committed = commitTogether(group);
    if (committed) return;
    if (m_connection) m_connection->rollback();

    const bool engineFailed = committed.error().kind == ErrorKind::Unavailable;
    if (engineFailed) m_connection.reset();
    for (Waiting& waiting : group) {
        if (engineFailed || group.size() == 1)
            waiting.outcome = committed;
        else
            settle({&waiting, 1});
    }
}

Result<void> SharedCommits::commitTogether(std::span<Waiting> group) {
    if (!m_connection || !m_connection->isOpen()) {
        WAYPOST_TRY(m_connection, m_reconnect());
    }
    WAYPOST_CHECK(m_connection->beginWrite());
    for (Waiting& waiting : group) {
        const qint64 writesBefore = m_connection->writeCount();
        waiting.outcome = (*waiting.job)(*m_connection);
        if (waiting.outcome) continue;
        const ErrorKind kind = waiting.outcome.error().kind;
        if (m_connection->writeCount() != writesBefore || kind == ErrorKind::Internal ||
            kind == ErrorKind::Unavailable)
            return waiting.outcome;
    }
    WAYPOST_CHECK(m_connection->commit());
    m_commits.add();
    return {};
}

} // namespace waypost::storage
