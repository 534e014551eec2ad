#include "server/base/WorkerPool.h"

namespace waypost {

WorkerPool::WorkerPool(const QString& name, int threads, int queueLimit) : m_capacity(threads + queueLimit) {
    m_threads.setObjectName(name);
    m_threads.setMaxThreadCount(threads);
}

Result<void> WorkerPool::submit(std::function<void()> job) {
    if (m_accepted.fetch_add(1) >= m_capacity) {
        --m_accepted;
        return fail(ErrorKind::Unavailable, "overloaded",
                    "The server has more work than it can queue. Try again shortly.");
    }
    m_threads.start([this, job = std::move(job)] {
        job();
        --m_accepted;
    });
    return {};
}

void WorkerPool::waitUntilIdle() {
    m_threads.waitForDone();
}

} // namespace waypost
