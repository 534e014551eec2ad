#include "server/http/Router.h"

#include "server/base/Bytes.h"

#include <QCoreApplication>
#include <QHttpServer>
#include <QTcpServer>
#include <QTcpSocket>

namespace waypost::http {
namespace {

#if QT_VERSION >= QT_VERSION_CHECK(6, 8, 0)
using Responder = QHttpServerResponder&;
#else
using Responder = QHttpServerResponder&&;
#endif

class MemorySocket final : public QTcpSocket {
public:
    explicit MemorySocket(QObject* parent) : QTcpSocket(parent) {
        setSocketState(ConnectedState);
        setPeerAddress(QHostAddress::LocalHost);
        setOpenMode(ReadWrite);
    }
    ~MemorySocket() override { setSocketState(UnconnectedState); }
    Q_DISABLE_COPY_MOVE(MemorySocket)

    void deliver(QByteArray bytes) {
        m_unread = std::move(bytes);
        emit readyRead();
    }

    [[nodiscard]] qint64 bytesAvailable() const override {
        return m_unread.size() + QTcpSocket::bytesAvailable();
    }
    void disconnectFromHost() override {}

protected:
    qint64 readData(char* data, qint64 room) override {
        const qint64 count = std::min<qint64>(room, m_unread.size());
        std::copy_n(m_unread.constData(), count, data);
        m_unread.remove(0, count);
        return count;
    }
    qint64 writeData(const char* /*data*/, qint64 size) override { return size; }

private:
    QByteArray m_unread;
};

class MemoryListener final : public QTcpServer {
public:
    using QTcpServer::QTcpServer;

    MemorySocket* connectSocket() {
        auto* socket = new MemorySocket(this);
        m_pending = socket;
        addPendingConnection(socket);
        return socket;
    }

    // Qt's own warns when nothing listens.
    QTcpSocket* nextPendingConnection() override { return std::exchange(m_pending, nullptr); }

private:
    QTcpSocket* m_pending = nullptr;
};

// Qt reads "//a/b" as host and path, and decodes "%2F" into a separator. Encoding the path once
// more makes it match on the bytes that were sent.
QByteArray headForQt(const Request& request) {
    return "GET " + toBytes(request.path()).toPercentEncoding("/") + " HTTP/1.1\r\nHost: waypost\r\n\r\n";
}

bool isPlainPath(std::string_view path) {
    return path.starts_with('/') && !path.starts_with("//");
}

void dispatch(const std::vector<Route>& routesOfPath, Exchange exchange) {
    const std::string_view method =
        exchange.request->isHead() ? "GET" : std::string_view(exchange.request->method);
    if (const auto route = std::ranges::find(routesOfPath, method, &Route::method);
        route != routesOfPath.end()) {
        route->action(std::move(exchange));
        return;
    }
    std::string allowed;
    for (const Route& route : routesOfPath)
        allowed += (allowed.empty() ? "" : ", ") + (route.method == "GET" ? "GET, HEAD" : route.method);
    Response response = Response::problem({ErrorKind::MethodNotAllowed, "method_not_allowed",
                                           "This address takes only " + toText(allowed) + u'.'});
    response.addHeader("Allow", allowed);
    exchange.respond(std::move(response));
}

} // namespace

struct Router::Parts {
    Action missing;
    std::optional<Exchange> current; // until a route takes it
    QHttpServer server;
    MemorySocket* socket = nullptr;

    void add(QString path, std::vector<Route> routesOfPath) {
        static const QRegularExpression part(R"(\{\w+\})");
        const qsizetype parts = path.count(part);
        const QString pattern = path.replace(u'.', "\\.").replace(part, "<arg>");
        const auto run = [this, routesOfPath = std::move(routesOfPath)](const QStringList& arguments) {
            std::optional<Exchange> exchange = std::exchange(current, std::nullopt);
            if (!exchange) return;
            for (const QString& argument : arguments)
                exchange->arguments << QUrl::fromPercentEncoding(argument.toUtf8());
            dispatch(routesOfPath, *std::move(exchange));
        };
        // NOLINTBEGIN(cppcoreguidelines-rvalue-reference-param-not-moved)
        if (parts == 0) server.route(pattern, [run](Responder) { run({}); });
        if (parts == 1) server.route(pattern, [run](const QString& a, Responder) { run({a}); });
        if (parts == 2)
            server.route(pattern, [run](const QString& a, const QString& b, Responder) { run({a, b}); });
        // NOLINTEND(cppcoreguidelines-rvalue-reference-param-not-moved)
    }

    void connectSocket() {
        auto* listener = new MemoryListener(&server);
        // QtHttpServer takes only a listener that has listened. It is closed before anyone can connect.
        listener->listen(QHostAddress::LocalHost);
        server.bind(listener);
        listener->close();
        socket = listener->connectSocket();
    }
};

Router::Router(const std::vector<Route>& routes, Action missing) : m_parts(std::make_unique<Parts>()) {
    m_parts->missing = std::move(missing);
    QStringList paths;
    for (const Route& route : routes) paths << route.path;
    paths.removeDuplicates();
    for (const QString& path : std::as_const(paths)) {
        std::vector<Route> routesOfPath;
        std::ranges::copy_if(routes, std::back_inserter(routesOfPath),
                             [&](const Route& route) { return route.path == path; });
        m_parts->add(path, std::move(routesOfPath));
    }
    m_parts->connectSocket();
}

Router::~Router() = default;

void Router::route(std::shared_ptr<const Request> request, Respond respond) {
    const QByteArray head = isPlainPath(request->path()) ? headForQt(*request) : QByteArray();
    m_parts->current = Exchange{std::move(request), {}, std::move(respond)};
    if (!head.isEmpty()) {
        m_parts->socket->deliver(head);
        // The thread has no Qt event loop to run what QtHttpServer queues.
        QCoreApplication::sendPostedEvents();
    }
    if (auto unrouted = std::exchange(m_parts->current, std::nullopt)) m_parts->missing(*std::move(unrouted));
}

} // namespace waypost::http
