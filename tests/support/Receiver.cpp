#include "tests/support/Receiver.h"

#include "tests/support/Answers.h"

#include <arpa/inet.h>

#include <array>

namespace waypost::test {
namespace {

// `unread` holds what has arrived beyond the request before. Empty once the client has gone.
std::optional<Receiver::Request> nextRequest(int socket, QByteArray& unread) {
    const auto readMore = [&] {
        std::array<char, 16384> buffer{};
        // NOLINTNEXTLINE(clang-analyzer-unix.BlockInCriticalSection): no lock is held here.
        const ssize_t size = TEMP_FAILURE_RETRY(recv(socket, buffer.data(), buffer.size(), 0));
        if (size > 0) unread.append(buffer.data(), size);
        return size > 0;
    };
    while (!unread.contains("\r\n\r\n"))
        if (!readMore()) return std::nullopt;
    const qsizetype bodyStart = unread.indexOf("\r\n\r\n") + 4;
    QByteArrayList lines = unread.left(bodyStart).trimmed().split('\n');

    Receiver::Request request{lines.takeFirst().split(' ').value(1)};
    for (const QByteArray& line : lines) {
        const qsizetype colon = line.indexOf(':');
        request.headers[line.left(colon).toLower()] = line.mid(colon + 1).trimmed();
    }
    const qsizetype end = bodyStart + request.headers.value("content-length").toLongLong();
    while (unread.size() < end)
        if (!readMore()) return std::nullopt;
    request.body = unread.left(end).mid(bodyStart);
    unread.remove(0, end);
    return request;
}

QByteArray bytesOf(Reply reply) {
    reply.headers["Content-Length"] = QByteArray::number(reply.body.size());
    QByteArray bytes = "HTTP/1.1 " + QByteArray::number(reply.status) + " Answer\r\n";
    for (const auto& [name, value] : reply.headers.asKeyValueRange()) bytes += name + ": " + value + "\r\n";
    return bytes + "\r\n" + reply.body;
}

} // namespace

Receiver::Receiver(quint16 port) : m_port(port), m_listener(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    recover();
    const int on = 1;
    const sockaddr_in here{
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    if (setsockopt(m_listener.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) != 0 ||
        bind(m_listener.get(), reinterpret_cast<const sockaddr*>(&here), sizeof here) != 0 ||
        listen(m_listener.get(), SOMAXCONN) != 0)
        qFatal("A receiver can't listen on port %d", port);
    m_accepting = std::jthread([this] { acceptClients(); });
}

Receiver::~Receiver() {
    shutdown(m_listener.get(), SHUT_RDWR);
    m_accepting.join();
    answer(0);
    for (const Client& client : m_clients) shutdown(client.socket.get(), SHUT_RDWR);
}

QString Receiver::url(const QString& path) const {
    return "http://127.0.0.1:" + QString::number(m_port) + path;
}

void Receiver::acceptClients() {
    while (true) {
        Descriptor accepted(accept4(m_listener.get(), nullptr, nullptr, SOCK_CLOEXEC));
        if (!accepted.isOpen() && errno == EINVAL) return; // shut down
        m_clients.remove_if([](const Client& client) { return client.hasLeft.load(); });
        Client& client = m_clients.emplace_back();
        client.socket = std::move(accepted);
        client.thread = std::jthread([this, &client] { serve(client); });
    }
}

void Receiver::serve(Client& client) {
    const int socket = client.socket.get();
    QByteArray unread;
    while (const auto request = nextRequest(socket, unread)) {
        const Reply reply = recordAndDecide(*request);
        const QByteArray bytes = bytesOf(reply);
        if (reply.status == 0 || send(socket, bytes.constData(), bytes.size(), MSG_NOSIGNAL) < 0) break;
    }
    shutdown(socket, SHUT_RDWR);
    client.hasLeft = true;
}

Reply Receiver::recordAndDecide(const Request& request) {
    std::unique_lock lock(m_mutex);
    const qsizetype index = m_requests.size();
    m_requests << request;
    m_changed.wait(lock, [this] { return m_responder != nullptr; });
    Reply reply = m_responder(request);
    m_requests[index].answeredWith = reply.status;
    return reply;
}

void Receiver::answer(int status, const Headers& headers, const QByteArray& body) {
    answerWith([reply = Reply{status, headers, body}](const Request& /*request*/) { return reply; });
}

void Receiver::answerWith(Responder responder) {
    const std::scoped_lock lock(m_mutex);
    m_responder = std::move(responder);
    m_changed.notify_all();
}

QList<Receiver::Request> Receiver::requests() const {
    const std::scoped_lock lock(m_mutex);
    return m_requests;
}

QString Receiver::accepted(const QString& fields) const {
    QStringList bodies;
    for (const Request& request : requests())
        if (request.answeredWith / 100 == 2) bodies << valuesOf(request.json(), fields);
    bodies.sort();
    return bodies.join(", ");
}

} // namespace waypost::test
