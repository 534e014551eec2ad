#include "tests/support/Http.h"

#include "server/api/Json.h"

#include <QJsonDocument>

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>

namespace waypost::test {

QJsonObject Reply::json() const {
    return QJsonDocument::fromJson(body).object();
}

HttpConnection::HttpConnection(quint16 port, const char* from)
    : m_socket(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    const timeval patience{.tv_sec = 30};
    const int on = 1;
    setsockopt(m_socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(m_socket, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    setsockopt(m_socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    setsockopt(m_socket, IPPROTO_IP, IP_BIND_ADDRESS_NO_PORT, &on, sizeof on);
    const sockaddr_in source{.sin_family = AF_INET, .sin_addr = {inet_addr(from)}};
    const sockaddr_in server{
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    // A failure here shows as an answer with status 0.
    if (bind(m_socket, reinterpret_cast<const sockaddr*>(&source), sizeof source) == 0)
        (void)connect(m_socket, reinterpret_cast<const sockaddr*>(&server), sizeof server);
}

HttpConnection::~HttpConnection() {
    close(m_socket);
}

bool HttpConnection::send(const QByteArray& bytes) const {
    for (qsizetype sent = 0; sent < bytes.size();) {
        const ssize_t count = ::send(m_socket, bytes.constData() + sent, bytes.size() - sent, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) return false;
        sent += std::max<ssize_t>(count, 0);
    }
    return true;
}

void HttpConnection::finishSending() const {
    shutdown(m_socket, SHUT_WR);
}

bool HttpConnection::readMore() {
    std::array<char, 16384> buffer{};
    errno = 0;
    const ssize_t count = TEMP_FAILURE_RETRY(recv(m_socket, buffer.data(), buffer.size(), 0));
    if (count > 0) m_received.append(buffer.data(), count);
    return count > 0;
}

Reply HttpConnection::receive(bool hasBody) {
    while (!m_received.contains("\r\n\r\n"))
        if (!readMore()) return {};
    const qsizetype headEnd = m_received.indexOf("\r\n\r\n") + 4;
    QByteArrayList lines = m_received.left(headEnd).trimmed().split('\n');

    Reply reply;
    const QByteArray statusLine = lines.takeFirst();
    reply.status = statusLine.startsWith("HTTP/1.") ? statusLine.mid(9, 3).toInt() : 0;
    for (const QByteArray& line : lines)
        reply.headers.insert(line.left(line.indexOf(':')).toLower(),
                             line.mid(line.indexOf(':') + 1).trimmed());

    const qsizetype length = hasBody ? reply.headers.value("content-length").toLongLong() : 0;
    while (m_received.size() < headEnd + length)
        if (!readMore()) return {};
    reply.body = m_received.mid(headEnd, length);
    m_received.remove(0, headEnd + length);
    return reply;
}

Reply HttpConnection::request(const QByteArray& method, const QByteArray& target, const Headers& headers,
                              const QByteArray& body) {
    send(requestBytes(method, target, headers, body));
    return receive(method != "HEAD");
}

bool HttpConnection::closes() {
    return m_received.isEmpty() && !readMore() && errno != EAGAIN;
}

QByteArray requestBytes(const QByteArray& method, const QByteArray& target, const Headers& headers,
                        const QByteArray& body) {
    QByteArray bytes = method + ' ' + target + " HTTP/1.1\r\n";
    if (!headers.contains("Host")) bytes += "Host: localhost\r\n";
    for (const auto& [name, value] : headers.asKeyValueRange()) bytes += name + ": " + value + "\r\n";
    if (!body.isEmpty()) bytes += "Content-Length: " + QByteArray::number(body.size()) + "\r\n";
    return bytes + "\r\n" + body;
}

Reply Api::call(const QByteArray& method, const QByteArray& path, const QJsonObject& body,
                Headers headers) const {
    if (!headers.contains("Authorization")) headers.insert("Authorization", QByteArray("Bearer ") + adminKey);
    const bool sendsBody = method == "POST" || method == "PATCH" || method == "PUT";
    return HttpConnection(m_port).request(method, "/api/v1" + path, headers,
                                          sendsBody ? api::serialise(body) : QByteArray());
}

QByteArray Api::shorten(const QString& destination, QJsonObject options) const {
    options.insert("long_url", destination);
    const Reply reply = call("POST", "/urls", options);
    if (reply.status != 201) qFatal("Creating a link answered %d: %s", reply.status, reply.body.constData());
    return reply["short_code"].toString().toUtf8();
}

Reply Api::visit(const QByteArray& code, const Headers& headers) const {
    return HttpConnection(m_port).request("GET", '/' + code, headers);
}

qint64 Api::clicks(const QByteArray& code) const {
    return call("GET", "/urls/" + code)["clicks"].toInteger(-1);
}

} // namespace waypost::test
