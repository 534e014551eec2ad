#pragma once

#include "server/base/Result.h"

#include <QThreadPool>

#include <atomic>
#include <functional>

namespace waypost {

// Threads for work that may wait, with a bounded queue: overload is refused, not hoarded.
// Threads start when needed. The destructor finishes what was accepted.
class WorkerPool {
public:
    WorkerPool(const QString& name, int threads, int queueLimit);

    // Fails with Unavailable when the queue is full.
    [[nodiscard]] Result<void> submit(std::function<void()> job);
    void waitUntilIdle();

private:
    int m_capacity;
    std::atomic<int> m_accepted = 0;
    QThreadPool m_threads;
};

} // namespace waypost
