#pragma once

#include "server/base/Clock.h"
#include "server/http/Connection.h"
#include "server/http/Mailbox.h"

#include <span>
#include <thread>

namespace waypost::http {

class Gate;

// One epoll loop and the connections on it.
//
// Edge-triggered epoll is used directly: a request then costs one recv and one send. Qt's loop polls
// every idle socket, and Asio tries one more recv for each request, which measured 4% slower.
class IoThread {
public:
    IoThread(Gate& gate, std::size_t maxConnections, const Clock& clock, Metrics& metrics);

    // From other threads.
    void start(std::shared_ptr<Descriptor> listener, const HandlerFactory& makeHandler);
    void adopt(Descriptor socket, const Address& peer);
    void drain();
    void join();
    [[nodiscard]] std::size_t load() const { return m_load.load(std::memory_order_relaxed); }

    // For its connections. Times are read once for each turn of the loop.
    [[nodiscard]] Duration now() const { return m_now; }
    [[nodiscard]] std::chrono::steady_clock::time_point wokenAt() const { return m_wokenAt; }
    [[nodiscard]] std::string_view date() const { return m_date; }
    [[nodiscard]] bool closesAfterAnswers() const;
    [[nodiscard]] Handler& handler() const { return *m_handler; }
    [[nodiscard]] const std::shared_ptr<Mailbox>& mailbox() const { return m_mailbox; }
    [[nodiscard]] std::span<char> readBuffer() { return m_readBuffer; }
    Response& blankResponse();
    void markActive(Connection& connection);
    void watchOutput(Connection& connection);
    void retire(Connection& connection);
    void countRejection() { m_rejected.add(); }
    [[nodiscard]] std::size_t& bodyBytes() { return m_bodyBytes; }

private:
    using Connections = std::list<std::shared_ptr<Connection>>;

    void run();
    void readClocks();
    void watch(int operation, int descriptor, quint32 events, void* tag) const;
    void setAccepting(bool accepting);
    void acceptUpTo(int count);
    void add(Descriptor socket, const Address& peer);
    bool evictLongestIdle();
    void sweep();

    Gate& m_gate;
    std::size_t m_maxConnections;
    const Clock& m_clock;
    Gauge& m_open;
    Counter& m_evicted;
    Counter& m_rejected;
    Descriptor m_epoll;
    std::shared_ptr<Descriptor> m_listener; // closes when the last thread lets go
    std::shared_ptr<Mailbox> m_mailbox = std::make_shared<Mailbox>();
    std::unique_ptr<Handler> m_handler;
    Connections m_connections; // longest idle first
    Connections m_retired;     // kept to the end of the turn, whose events may still name them
    std::atomic<std::size_t> m_load = 0;
    std::size_t m_bodyBytes = 0;
    bool m_accepting = false;
    std::optional<Duration> m_drainDeadline;
    Duration m_now{};
    Duration m_nextSweep{};
    std::chrono::steady_clock::time_point m_wokenAt;
    Time m_dateSecond;
    std::string m_date;
    std::vector<char> m_readBuffer;
    Response m_response;
    std::jthread m_thread;
};

} // namespace waypost::http
