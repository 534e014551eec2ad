#pragma once

#include "server/base/Time.h"

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace waypost {

// Runs a step on a thread of its own, at once and then again and again, until destroyed.
// Declare it last in its owner, so that it stops before the members that the step uses go.
class Ticker {
public:
    // The step returns how long to wait before the next one.
    Ticker(const char* threadName, std::function<Duration()> step);

    // Ends the current wait, or skips the next one if a step is running.
    void wake();

private:
    std::mutex m_mutex;
    std::condition_variable_any m_condition;
    bool m_woken = false;
    std::jthread m_thread;
};

} // namespace waypost
