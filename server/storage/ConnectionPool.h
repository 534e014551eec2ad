#pragma once

#include "server/storage/Driver.h"

#include <QSemaphore>

#include <functional>
#include <mutex>

namespace waypost::storage {

// Lends reading connections, opening them as needed up to a limit.
class ConnectionPool {
public:
    ConnectionPool(Driver& driver, int size) : m_driver(driver), m_free(size) {}

    Result<void> use(const std::function<Result<void>(Sql&)>& job);

private:
    Result<std::unique_ptr<Connection>> take();

    Driver& m_driver;
    QSemaphore m_free;
    std::mutex m_mutex;
    std::vector<std::unique_ptr<Connection>> m_idle;
};

} // namespace waypost::storage
