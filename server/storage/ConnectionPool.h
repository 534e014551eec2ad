#pragma once

#include "server/storage/Driver.h"

#include <QSemaphore>

#include <functional>
#include <mutex>

namespace waypost::storage {

// Lends connections, opening them as needed up to a limit.
class ConnectionPool {
public:
    ConnectionPool(Driver& driver, Access access, int size)
        : m_driver(driver), m_access(access), m_free(size) {}

    Result<void> use(const std::function<Result<void>(Sql&)>& job);
    // The same, for a job whose Result has a value.
    template <class Job> auto fetch(const Job& job) {
        return keepingResult(job, [this](const auto& run) { return use(run); });
    }

private:
    Result<std::unique_ptr<Connection>> take();

    Driver& m_driver;
    Access m_access;
    QSemaphore m_free;
    std::mutex m_mutex;
    std::vector<std::unique_ptr<Connection>> m_idle;
};

} // namespace waypost::storage
