#pragma once

#include "server/base/Descriptor.h"
#include "tests/support/Child.h"

#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>

namespace waypost::test {

// The network between a client and a server on loopback, as something that a test can break.
class Relay {
public:
    explicit Relay(quint16 serverPort);
    ~Relay();
    Q_DISABLE_COPY_MOVE(Relay)

    [[nodiscard]] quint16 port() const { return m_port; }

    // Closes every connection, and each new one.
    void cut();
    // Connections stay open, and nothing arrives.
    void hold();
    // The same, from the moment that a client sends these bytes, which are held too.
    void holdAt(const QByteArray& marker);
    [[nodiscard]] bool isHolding() const;
    // Ends a cut or a hold. What was held arrives now, even if its sender has given up.
    void release();
    // Adds this to every round trip.
    void slowDown(std::chrono::milliseconds delay) { m_delay = delay; }

private:
    enum class State : std::uint8_t { Open, Holding, Cut };

    struct Pair {
        Descriptor client;
        Descriptor server;
        std::atomic<int> openDirections = 2;
        std::jthread toServer;
        std::jthread toClient;
    };

    void acceptClients();
    void carry(Pair& pair, bool toServer);
    void waitForPassage(QByteArrayView fromClient);
    void enter(State state);

    quint16 m_serverPort;
    quint16 m_port = freePort();
    Descriptor m_listener;
    std::atomic<std::chrono::milliseconds> m_delay;
    mutable std::mutex m_mutex;
    std::condition_variable m_changed;
    State m_state = State::Open;
    QByteArray m_marker;
    std::list<Pair> m_pairs;
    std::jthread m_accepting;
};

} // namespace waypost::test
