#pragma once

#include "server/base/Time.h"

namespace waypost {

class Clock {
public:
    Clock() = default;
    virtual ~Clock() = default;
    Q_DISABLE_COPY_MOVE(Clock)

    // The calendar's time, which may step either way.
    [[nodiscard]] virtual Time now() const = 0;
    // Never steps, and counts while the machine sleeps. Lifetimes and leases are timed by it.
    [[nodiscard]] virtual Duration uptime() const = 0;
};

class SystemClock final : public Clock {
public:
    [[nodiscard]] Time now() const override;
    [[nodiscard]] Duration uptime() const override;
};

// How much of the processor this thread has had.
std::chrono::nanoseconds threadTime();

// Measures how long work took.
class Stopwatch {
public:
    [[nodiscard]] std::chrono::nanoseconds elapsed() const {
        return std::chrono::steady_clock::now() - m_start;
    }

private:
    std::chrono::steady_clock::time_point m_start = std::chrono::steady_clock::now();
};

} // namespace waypost
