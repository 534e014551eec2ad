#pragma once

#include <functional>
#include <latch>
#include <thread>
#include <vector>

namespace waypost::test {

// Clients on threads of their own, which set off together. Each repeats its step at least once, until
// the step returns false or the crowd is destroyed.
class Crowd {
public:
    Crowd(int size, const std::function<bool(int member)>& step) : m_start(size) {
        for (int member = 0; member < size; ++member)
            m_members.emplace_back([this, step, member](const std::stop_token& stop) {
                m_start.arrive_and_wait();
                while (step(member) && !stop.stop_requested()) {
                }
            });
    }

    // Until every step has returned false.
    void wait() {
        for (std::jthread& member : m_members) member.join();
    }

private:
    std::latch m_start;
    std::vector<std::jthread> m_members;
};

} // namespace waypost::test
