#pragma once

#include <QJsonObject>
#include <QMap>

// A blocking HTTP client on a bare socket. It sends exactly the bytes it is given, needs no event
// loop, and may be used from any thread.
namespace waypost::test {

using Headers = QMap<QByteArray, QByteArray>;

struct Reply {
    int status = 0;  // 0 if no whole answer came
    Headers headers; // names in lower case
    QByteArray body;

    [[nodiscard]] QJsonObject json() const;
    [[nodiscard]] QJsonValue operator[](const char* field) const {
        return json().value(QLatin1String(field));
    }
    [[nodiscard]] QByteArray location() const { return headers.value("location"); }
};

class HttpConnection {
public:
    // `from` is a loopback address to connect from, such as 127.0.0.2.
    explicit HttpConnection(quint16 port, const char* from = "127.0.0.1");
    ~HttpConnection();
    Q_DISABLE_COPY_MOVE(HttpConnection)

    bool send(const QByteArray& bytes) const;
    void finishSending() const;
    // Waits up to 30 s. The answer to a HEAD request has no body to wait for.
    Reply receive(bool hasBody = true);
    Reply request(const QByteArray& method, const QByteArray& target, const Headers& headers = {},
                  const QByteArray& body = {});
    // Waits for the server to close, and says whether it did so without sending more.
    bool closes();

private:
    bool readMore();

    int m_socket;
    QByteArray m_received;
};

QByteArray requestBytes(const QByteArray& method, const QByteArray& target, const Headers& headers = {},
                        const QByteArray& body = {});

// One server as its users see it. Each call opens a connection of its own.
class Api {
public:
    static constexpr const char* adminKey = "wp_key_of_the_test_admin";

    [[nodiscard]] quint16 port() const { return m_port; }
    [[nodiscard]] QString url() const { return "http://127.0.0.1:" + QString::number(m_port); }

    // `path` is under /api/v1. Sends the admin's key unless `headers` has another.
    Reply call(const QByteArray& method, const QByteArray& path, const QJsonObject& body = {},
               Headers headers = {}) const;
    // Makes a link and returns its code, or ends the test.
    QByteArray shorten(const QString& destination, QJsonObject options = {}) const;
    // GET /code, as a visitor.
    Reply visit(const QByteArray& code, const Headers& headers = {}) const;
    [[nodiscard]] qint64 clicks(const QByteArray& code) const;

protected:
    // What a test's server starts with, before its own settings.
    static QStringList usualSettings() {
        return {"limits.create=off", "limits.miss=off", "limits.auth=off", "node.drain_time=0s"};
    }
    void setPort(quint16 port) { m_port = port; }

private:
    quint16 m_port = 0;
};

} // namespace waypost::test
