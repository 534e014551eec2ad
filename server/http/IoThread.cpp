#include "server/http/IoThread.h"

#include "server/http/Gate.h"
#include "server/http/Limits.h"

#include <QLocale>

#include <pthread.h>
#include <sys/epoll.h>
#include <sys/socket.h>

namespace waypost::http {
namespace {

constexpr quint32 connectionEvents = EPOLLIN | EPOLLRDHUP | EPOLLET;
constexpr int acceptsPerTurn = 16;
constexpr Duration sweepInterval{250};
constexpr Duration sweepIntervalWhileDraining{10};

} // namespace

IoThread::IoThread(Gate& gate, std::size_t maxConnections, const Clock& clock, Metrics& metrics)
    : m_gate(gate), m_maxConnections(maxConnections), m_clock(clock),
      m_open(metrics.gauge(metric::connections)), m_evicted(metrics.counter(metric::connectionsEvicted)),
      m_rejected(metrics.counter(metric::requestsRejected)), m_epoll(epoll_create1(EPOLL_CLOEXEC)),
      m_readBuffer(64 * limits::kibibyte) {}

void IoThread::start(std::shared_ptr<Descriptor> listener, const HandlerFactory& makeHandler) {
    m_listener = std::move(listener);
    m_thread = std::jthread([this, makeHandler] {
        pthread_setname_np(pthread_self(), "gate");
        m_handler = makeHandler();
        run();
        m_handler.reset();
    });
}

void IoThread::run() {
    watch(EPOLL_CTL_ADD, m_mailbox->descriptor(), EPOLLIN, m_mailbox.get());
    setAccepting(true);
    std::array<epoll_event, 256> events{};
    while (!m_drainDeadline || (!m_connections.empty() && m_now < *m_drainDeadline)) {
        const bool nothingToTime = m_connections.empty() && m_accepting;
        const int timeout =
            nothingToTime
                ? -1
                : static_cast<int>(std::clamp(m_nextSweep - m_now, Duration(1), sweepInterval).count());
        const int count = epoll_wait(m_epoll.get(), events.data(), static_cast<int>(events.size()), timeout);
        readClocks();
        for (const epoll_event& event : std::span(events).first(std::max(count, 0))) {
            if (event.data.ptr == this)
                acceptUpTo(acceptsPerTurn);
            else if (event.data.ptr != m_mailbox.get())
                static_cast<Connection*>(event.data.ptr)->onEvents(event.events);
            else
                std::ranges::for_each(m_mailbox->take(), [](const Mailbox::Task& task) { task(); });
        }
        if (m_now >= m_nextSweep) sweep();
        m_retired.clear();
    }
    while (!m_connections.empty()) m_connections.front()->close();
}

void IoThread::readClocks() {
    m_wokenAt = std::chrono::steady_clock::now();
    m_now = m_clock.uptime();
    const Time second = std::chrono::floor<std::chrono::seconds>(m_clock.now());
    if (std::exchange(m_dateSecond, second) != second)
        m_date = QLocale::c().toString(toDateTime(second), u"ddd, dd MMM yyyy hh:mm:ss 'GMT'").toStdString();
}

void IoThread::sweep() {
    m_nextSweep = m_now + (m_drainDeadline ? sweepIntervalWhileDraining : sweepInterval);
    if (m_listener) setAccepting(true);
    for (auto next = m_connections.begin(); next != m_connections.end();) {
        Connection& connection = **next++; // which may now leave the list
        if (m_drainDeadline) connection.hurry();
        connection.checkDeadline();
    }
}

void IoThread::watch(int operation, int descriptor, quint32 events, void* tag) const {
    epoll_event event{.events = events, .data = {.ptr = tag}};
    // A socket that the kernel can't watch stays silent, and is closed at its deadline.
    epoll_ctl(m_epoll.get(), operation, descriptor, &event);
}

void IoThread::setAccepting(bool accepting) {
    if (std::exchange(m_accepting, accepting) != accepting)
        watch(accepting ? EPOLL_CTL_ADD : EPOLL_CTL_DEL, m_listener->get(), EPOLLIN | EPOLLEXCLUSIVE, this);
}

void IoThread::acceptUpTo(int count) {
    for (; count > 0 && m_listener; --count) {
        sockaddr_storage peer{};
        socklen_t size = sizeof peer;
        Descriptor socket(accept4(m_listener->get(), reinterpret_cast<sockaddr*>(&peer), &size,
                                  SOCK_NONBLOCK | SOCK_CLOEXEC));
        if (!socket.isOpen()) {
            // Out of descriptors with nothing to close: rest until the next sweep, rather than spin.
            if ((errno == EMFILE || errno == ENFILE) && !evictLongestIdle()) setAccepting(false);
            return;
        }
        IoThread& chosen = m_gate.threadFor(*this);
        if (&chosen == this) {
            ++m_load;
            add(std::move(socket), Address::of(peer));
        } else {
            chosen.adopt(std::move(socket), Address::of(peer));
        }
    }
}

void IoThread::adopt(Descriptor socket, const Address& peer) {
    ++m_load;
    m_mailbox->post([this, peer, socket = std::make_shared<Descriptor>(std::move(socket))] {
        add(std::move(*socket), peer);
    });
}

void IoThread::add(Descriptor socket, const Address& peer) {
    if (m_connections.size() >= m_maxConnections && !evictLongestIdle()) {
        --m_load;
        return;
    }
    Connection& connection = *m_connections.emplace_back(std::make_shared<Connection>(
        *this, std::move(socket), peer, m_gate.tls() != nullptr ? m_gate.tls()->newSession() : nullptr));
    connection.place = std::prev(m_connections.end());
    ++m_open;
    watch(EPOLL_CTL_ADD, connection.descriptor(), connectionEvents, &connection);
}

bool IoThread::evictLongestIdle() {
    const auto idle = std::ranges::find(m_connections, false, &Connection::isBeingAnswered);
    if (idle == m_connections.end()) return false;
    (*idle)->close();
    m_evicted.add();
    return true;
}

void IoThread::drain() {
    m_mailbox->post([this] {
        // Those whom the kernel has already let in are answered too.
        acceptUpTo(SOMAXCONN);
        setAccepting(false);
        m_listener.reset();
        m_drainDeadline = m_now + limits::drainTime;
        m_nextSweep = m_now;
    });
}

void IoThread::join() {
    if (m_thread.joinable()) m_thread.join();
}

bool IoThread::closesAfterAnswers() const {
    return m_gate.isWindingDown();
}

Response& IoThread::blankResponse() {
    m_response.clear();
    return m_response;
}

void IoThread::markActive(Connection& connection) {
    m_connections.splice(m_connections.end(), m_connections, connection.place);
}

void IoThread::watchOutput(Connection& connection) {
    watch(EPOLL_CTL_MOD, connection.descriptor(), connectionEvents | EPOLLOUT, &connection);
}

void IoThread::retire(Connection& connection) {
    m_retired.splice(m_retired.end(), m_connections, connection.place);
    --m_load;
    --m_open;
}

} // namespace waypost::http
