#include "tests/support/Relay.h"

#include <arpa/inet.h>
#include <netinet/tcp.h>

#include <array>

namespace waypost::test {
namespace {

// `attach` is bind or connect. Gives a closed descriptor if that fails.
Descriptor loopbackSocket(decltype(&connect) attach, quint16 port) {
    Descriptor made(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    if (!made.isOpen()) return made;
    const int on = 1;
    // Accepted sockets inherit it.
    setsockopt(made.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    const sockaddr_in address{
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    if (attach(made.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
        return Descriptor();
    return made;
}

} // namespace

Relay::Relay(quint16 serverPort) : m_serverPort(serverPort), m_listener(loopbackSocket(bind, m_port)) {
    if (listen(m_listener.get(), SOMAXCONN) != 0) qFatal("A relay can't listen on port %d", m_port);
    m_accepting = std::jthread([this] { acceptClients(); });
}

Relay::~Relay() {
    shutdown(m_listener.get(), SHUT_RDWR);
    m_accepting.join();
    cut();
}

void Relay::acceptClients() {
    while (true) {
        Descriptor client(accept4(m_listener.get(), nullptr, nullptr, SOCK_CLOEXEC));
        if (!client.isOpen() && errno == EINVAL) return; // shut down
        Descriptor server = loopbackSocket(connect, m_serverPort);

        const std::scoped_lock lock(m_mutex);
        m_pairs.remove_if([](const Pair& pair) { return pair.openDirections == 0; });
        if (m_state == State::Cut || !client.isOpen() || !server.isOpen()) continue;
        Pair& pair = m_pairs.emplace_back();
        pair.client = std::move(client);
        pair.server = std::move(server);
        pair.toServer = std::jthread([this, &pair] { carry(pair, true); });
        pair.toClient = std::jthread([this, &pair] { carry(pair, false); });
    }
}

void Relay::carry(Pair& pair, bool toServer) {
    const int from = (toServer ? pair.client : pair.server).get();
    const int to = (toServer ? pair.server : pair.client).get();
    std::array<char, 65536> buffer{};
    while (true) {
        // NOLINTNEXTLINE(clang-analyzer-unix.BlockInCriticalSection): no lock is held here.
        const ssize_t received = TEMP_FAILURE_RETRY(recv(from, buffer.data(), buffer.size(), 0));
        const ssize_t size = std::max<ssize_t>(received, 0);
        waitForPassage({buffer.data(), toServer ? size : 0});
        if (toServer) std::this_thread::sleep_for(m_delay.load());
        if (size == 0 || send(to, buffer.data(), size, MSG_NOSIGNAL) != size) break;
    }
    shutdown(to, SHUT_WR);
    --pair.openDirections;
}

void Relay::waitForPassage(QByteArrayView fromClient) {
    std::unique_lock lock(m_mutex);
    if (!m_marker.isEmpty() && fromClient.contains(m_marker)) m_state = State::Holding;
    m_changed.wait(lock, [this] { return m_state != State::Holding; });
}

void Relay::enter(State state) {
    const std::scoped_lock lock(m_mutex);
    m_state = state;
    m_marker.clear();
    m_changed.notify_all();
    if (state != State::Cut) return;
    for (const Pair& pair : m_pairs) {
        shutdown(pair.client.get(), SHUT_RDWR);
        shutdown(pair.server.get(), SHUT_RDWR);
    }
}

void Relay::cut() {
    enter(State::Cut);
}

void Relay::hold() {
    enter(State::Holding);
}

void Relay::release() {
    enter(State::Open);
}

void Relay::holdAt(const QByteArray& marker) {
    const std::scoped_lock lock(m_mutex);
    m_marker = marker;
}

bool Relay::isHolding() const {
    const std::scoped_lock lock(m_mutex);
    return m_state == State::Holding;
}

} // namespace waypost::test
