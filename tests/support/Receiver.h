#pragma once

#include "server/base/Descriptor.h"
#include "tests/support/Child.h"
#include "tests/support/Http.h"

#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>

namespace waypost::test {

// An HTTP server on loopback that stands for a webhook's endpoint or a mail API. It runs on threads of
// its own, records every request, and answers 200 until it is told otherwise.
class Receiver {
public:
    // The setting that lets a server's webhooks reach it.
    static constexpr QLatin1String allowance{"outbound.allow=127.0.0.1/32"};

    struct Request {
        QByteArray target;
        Headers headers; // names in lower case
        QByteArray body;
        int answeredWith = 0; // 0 while it is stalled, or if the receiver hung up

        [[nodiscard]] QJsonObject json() const { return Reply{.body = body}.json(); }
    };
    // It runs for one request at a time, and may not call the receiver. Status 0 hangs up.
    using Responder = std::function<Reply(const Request&)>;

    // Before it is made and after it is gone, connections to its port are refused.
    explicit Receiver(quint16 port = freePort());
    ~Receiver();
    Q_DISABLE_COPY_MOVE(Receiver)

    [[nodiscard]] quint16 port() const { return m_port; }
    [[nodiscard]] QString url(const QString& path = "/hook") const;

    // These end a stall, and apply to the requests that it held too.
    void answer(int status, const Headers& headers = {}, const QByteArray& body = {});
    void answerWith(Responder responder);
    void recover() { answer(200); }
    // Requests are read and recorded, and get no answer.
    void stall() { answerWith(nullptr); }

    // Oldest first.
    [[nodiscard]] QList<Request> requests() const;
    [[nodiscard]] qsizetype count() const { return requests().size(); }
    // The valuesOf() each body that got a 2xx, sorted, with commas between.
    [[nodiscard]] QString accepted(const QString& fields = "type") const;

private:
    struct Client {
        Descriptor socket;
        std::atomic<bool> hasLeft = false;
        std::jthread thread;
    };

    void acceptClients();
    void serve(Client& client);
    Reply recordAndDecide(const Request& request);

    quint16 m_port;
    Descriptor m_listener;
    mutable std::mutex m_mutex;
    std::condition_variable m_changed;
    Responder m_responder;
    QList<Request> m_requests;
    std::list<Client> m_clients;
    std::jthread m_accepting;
};

} // namespace waypost::test
