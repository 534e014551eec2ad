#include "server/http/Gate.h"

#include "server/http/IoThread.h"

namespace waypost::http {

Gate::Gate(Listener listener, Capacity capacity, const HandlerFactory& makeHandler, const Clock& clock,
           Metrics& metrics)
    : m_tls(listener.tls) {
    const std::size_t share = std::max<std::size_t>(capacity.connections / capacity.threads, 1);
    for (int i = 0; i < capacity.threads; ++i)
        m_threads.push_back(std::make_unique<IoThread>(*this, share, clock, metrics));
    const auto socket = std::make_shared<Descriptor>(std::move(listener.socket));
    for (const auto& thread : m_threads) thread->start(socket, makeHandler);
}

Gate::~Gate() {
    windDown();
    for (const auto& thread : m_threads) thread->drain();
    for (const auto& thread : m_threads) thread->join();
}

// The kernel tends to wake the same thread for every connection. Handing one over costs a wake-up,
// so it is done only when the threads are clearly uneven, and not when the other may be gone.
IoThread& Gate::threadFor(IoThread& acceptor) const {
    constexpr std::size_t tolerance = 4;
    IoThread& lightest = **std::ranges::min_element(m_threads, {}, &IoThread::load);
    return !isWindingDown() && acceptor.load() > lightest.load() + tolerance ? lightest : acceptor;
}

} // namespace waypost::http
