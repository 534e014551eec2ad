#pragma once

#include "server/base/Clock.h"

#include <atomic>

namespace waypost::test {

// The real clock, which a test can push ahead instead of waiting.
class TestClock final : public Clock {
public:
    [[nodiscard]] Time now() const override { return m_real.now() + m_ahead.load() + m_stepped.load(); }
    [[nodiscard]] Duration uptime() const override { return m_real.uptime() + m_ahead.load(); }

    void advance(Duration duration) { m_ahead = m_ahead.load() + duration; }
    // Moves the calendar alone, as a time server does.
    void step(Duration duration) { m_stepped = m_stepped.load() + duration; }

private:
    SystemClock m_real;
    std::atomic<Duration> m_ahead;
    std::atomic<Duration> m_stepped;
};

} // namespace waypost::test
