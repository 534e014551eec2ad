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

using Methods = QHttpServerRequest::Methods;

// Qt's parser knows only some methods, so those that no route takes all go to it as OPTIONS.
std::pair<const char*, Methods> methodForQt(std::string_view method) {
    using enum QHttpServerRequest::Method;
    if (method == "GET" || method == "HEAD") return {"GET", Get};
    if (method == "POST") return {"POST", Post};
    if (method == "PATCH") return {"PATCH", Patch};
    if (method == "DELETE") return {"DELETE", Delete};
    return {"OPTIONS", Options};
}

// Qt reads "//a/b" as host and path, and decodes "%2F" into a separator. Encoding the path once
// more makes it match on the bytes that were sent.
QByteArray headForQt(const Request& request) {
    return QByteArray(methodForQt(request.method).first) + ' ' +
           toBytes(request.path()).toPercentEncoding("/") + " HTTP/1.1\r\nHost: waypost\r\n\r\n";
}

bool isPlainPath(std::string_view path) {
    return path.starts_with('/') && !path.starts_with("//");
}

Action refusingAllBut(const QStringList& methods) {
    const QString allowed = methods.join(", ").replace("GET", "GET, HEAD");
    Response response = Response::problem(
        {ErrorKind::MethodNotAllowed, "method_not_allowed", "This address takes only " + allowed + u'.'});
    response.addHeader("Allow", allowed.toStdString());
    return [response](const Exchange& exchange) { exchange.respond(response); };
}

} // namespace

struct Router::Parts {
    Action missing;
    std::optional<Exchange> current; // until a route takes it
    QHttpServer server;
    MemorySocket* socket = nullptr;

    void add(QString path, Methods methods, Action action) {
        static const QRegularExpression part(R"(\{\w+\})");
        const qsizetype parts = path.count(part);
        const QString pattern = path.replace(u'.', "\\.").replace(part, "<arg>");
        const auto run = [this, action = std::move(action)](const QStringList& arguments) {
            std::optional<Exchange> exchange = std::exchange(current, std::nullopt);
            if (!exchange) return;
            for (const QString& argument : arguments)
                exchange->arguments << QUrl::fromPercentEncoding(argument.toUtf8());
            action(*std::move(exchange));
        };
        // NOLINTBEGIN(cppcoreguidelines-rvalue-reference-param-not-moved)
        if (parts == 0) server.route(pattern, methods, [run](Responder) { run({}); });
        if (parts == 1) server.route(pattern, methods, [run](const QString& a, Responder) { run({a}); });
        if (parts == 2)
            server.route(pattern, methods,
                         [run](const QString& a, const QString& b, Responder) { run({a, b}); });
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
    QHash<QString, QStringList> methodsOf;
    for (const Route& route : routes) {
        if (!route.yields) m_parts->add(route.path, methodForQt(route.method).second, route.action);
        if (!methodsOf.contains(route.path)) paths << route.path;
        methodsOf[route.path] << toText(route.method);
    }
    // After all of those, since a path such as /urls/batch may also fit a later route's pattern.
    std::ranges::sort(paths, {}, [](const QString& path) { return path.count(u'{'); });
    for (const QString& path : std::as_const(paths)) {
        for (const Route& route : routes)
            if (route.yields && route.path == path)
                m_parts->add(path, methodForQt(route.method).second, route.action);
        m_parts->add(path, QHttpServerRequest::Method::AnyKnown, refusingAllBut(methodsOf[path]));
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
