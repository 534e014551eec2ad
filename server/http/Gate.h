#pragma once

#include "server/base/Clock.h"
#include "server/http/Handler.h"
#include "server/http/Listener.h"

namespace waypost::http {

class IoThread;

// Owns a port's sockets. It enforces the limits and gets HTTP right, neither of which QtHttpServer
// does, and lets its handler answer cached redirects without leaving the I/O thread.
class Gate {
public:
    struct Capacity {
        int threads;
        std::size_t connections;
    };

    Gate(Listener listener, Capacity capacity, const HandlerFactory& makeHandler, const Clock& clock,
         Metrics& metrics);
    // Stops accepting, and answers the requests that have begun.
    ~Gate();
    Q_DISABLE_COPY_MOVE(Gate)

    // From now on every answer closes its connection, so that clients move elsewhere unhurt.
    void windDown() { m_windingDown = true; }
    [[nodiscard]] bool isWindingDown() const { return m_windingDown.load(std::memory_order_relaxed); }

    [[nodiscard]] const TlsIdentity* tls() const { return m_tls; }
    // The thread that should take a connection that `acceptor` has just accepted.
    IoThread& threadFor(IoThread& acceptor) const;

private:
    const TlsIdentity* m_tls;
    std::atomic<bool> m_windingDown = false;
    std::vector<std::unique_ptr<IoThread>> m_threads;
};

} // namespace waypost::http
