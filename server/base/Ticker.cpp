#include "server/base/Ticker.h"

#include <pthread.h>

namespace waypost {

Ticker::Ticker(const char* threadName, std::function<Duration()> step)
    : m_thread([this, threadName, step = std::move(step)](const std::stop_token& stop) {
          pthread_setname_np(pthread_self(), threadName);
          while (!stop.stop_requested()) {
              const Duration pause = step();
              std::unique_lock lock(m_mutex);
              m_condition.wait_for(lock, stop, pause, [this] { return m_woken; });
              m_woken = false;
          }
      }) {}

void Ticker::wake() {
    {
        const std::scoped_lock lock(m_mutex);
        m_woken = true;
    }
    m_condition.notify_one();
}

} // namespace waypost
