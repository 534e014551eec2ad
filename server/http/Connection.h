#pragma once

#include "server/base/Descriptor.h"
#include "server/base/Time.h"
#include "server/http/Handler.h"
#include "server/http/RequestParser.h"
#include "server/http/Tls.h"

#include <list>

namespace waypost::http {

class IoThread;

// One client's socket. It takes one request at a time, so pipelined answers keep their order, and
// reads no more while an answer is being made or the client is not taking it.
class Connection : public std::enable_shared_from_this<Connection> {
public:
    Connection(IoThread& thread, Descriptor socket, const Address& peer, std::unique_ptr<TlsSession> tls);

    void onEvents(quint32 events);
    void checkDeadline();
    // The server is stopping, so this connection should not wait long for another request.
    void hurry();
    void close();

    [[nodiscard]] int descriptor() const { return m_socket.get(); }
    [[nodiscard]] bool isBeingAnswered() const { return m_phase == Phase::Waiting; }

    // Its place in the thread's list.
    std::list<std::shared_ptr<Connection>>::iterator place;

private:
    enum class Phase : std::uint8_t { Idle, Head, Body, Waiting, Closing, Lingering, Closed };

    void enter(Phase phase);
    void advance();
    [[nodiscard]] bool wantsInput() const;
    void receive();
    void decrypt(std::string_view received);
    void consume(std::string_view fresh);
    void beginBody();
    void continueBody(std::size_t limit);
    // Brings the thread's sum of bodies up to date.
    void holdBody(std::size_t size);
    void dispatch();
    void answer(const Response& response);
    void reject(const Error& error);
    void flush();
    void finish();
    // A function for other threads, which runs `step` back on this one if the connection is still open.
    template <class Value> std::function<void(Value)> resumeWith(void (Connection::*step)(Value));

    IoThread& m_thread;
    Descriptor m_socket;
    std::unique_ptr<TlsSession> m_tls; // null for plain HTTP
    Request m_request;
    RequestParser m_parser{m_request};
    std::string m_input;
    std::string m_output; // as it goes on the wire
    std::size_t m_sent = 0;
    std::size_t m_heldBody = 0;
    Phase m_phase = Phase::Idle;
    Duration m_deadline{};
    std::chrono::steady_clock::time_point m_readableAt;
    Histogram* m_timedBy = nullptr; // of the answer in m_output
    bool m_readable = false;
    bool m_inputStalled = false; // m_input holds no whole step
    bool m_peerDone = false;
    bool m_watchesOutput = false;
    bool m_mayHaveUnreadInput = false;
};

} // namespace waypost::http
