#pragma once

#include "server/base/Descriptor.h"

#include <sys/eventfd.h>

#include <functional>
#include <mutex>
#include <vector>

namespace waypost::http {

// Carries work from any thread to an I/O thread. Senders share its ownership, so a late answer
// to a server that has stopped goes nowhere.
class Mailbox {
public:
    using Task = std::function<void()>;

    // Readable while there are tasks.
    [[nodiscard]] int descriptor() const { return m_event.get(); }

    void post(Task task) {
        std::unique_lock lock(m_mutex);
        m_tasks.push_back(std::move(task));
        const bool first = m_tasks.size() == 1;
        lock.unlock();
        if (first) eventfd_write(m_event.get(), 1);
    }

    std::vector<Task> take() {
        eventfd_t ignored = 0;
        eventfd_read(m_event.get(), &ignored);
        const std::scoped_lock lock(m_mutex);
        return std::exchange(m_tasks, {});
    }

private:
    Descriptor m_event{eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC)};
    std::mutex m_mutex;
    std::vector<Task> m_tasks;
};

} // namespace waypost::http
