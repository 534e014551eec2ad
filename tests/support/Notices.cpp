#include "tests/support/Notices.h"

#include <QDateTime>
#include <QJsonArray>

namespace waypost::test {
namespace {

Reply order(const Api& server, const QByteArray& method, const QByteArray& path, const QJsonObject& body) {
    Reply reply = server.call(method, path, body);
    if (reply.status / 100 != 2)
        qFatal("%s answered %d: %s", path.constData(), reply.status, reply.body.constData());
    return reply;
}

QByteArray make(const Api& server, const QByteArray& path, const QJsonObject& body) {
    return valuesOf(order(server, "POST", path, body), "id").toUtf8();
}

} // namespace

Colleague addColleague(const Api& server, const QString& name, const QString& role) {
    const QByteArray path =
        "/accounts/" +
        make(server, "/accounts", {{"name", name}, {"role", role}, {"email", name + "@example.org"}});
    return {path, bearer(order(server, "POST", path + "/keys", {})["key"].toString())};
}

QByteArray addWebhook(const Api& server, const QString& url, const QStringList& events) {
    QJsonObject webhook{{"url", url}};
    if (!events.isEmpty()) webhook.insert("events", QJsonArray::fromStringList(events));
    return "webhook-" + make(server, "/webhooks", webhook);
}

QByteArray queueTest(const Api& server, const QByteArray& channel) {
    QJsonObject test;
    if (channel == "mail") test.insert("to", "test@example.org");
    return "/ops/outbox/" + make(server, "/ops/channels/" + channel + "/test", test);
}

void setPaused(const Api& server, const QByteArray& channel, bool paused) {
    order(server, "PATCH", "/ops/channels/" + channel, {{"paused", paused}});
}

QString settled(const Api& server, const QByteArray& row, const QString& fields) {
    Reply reply;
    (void)eventually([&] {
        const QDateTime asked = QDateTime::currentDateTimeUtc();
        reply = server.call("GET", row);
        const QString state = reply["state"].toString();
        return state == "dead" || state == "delivered" ||
               (state == "retrying" &&
                QDateTime::fromString(reply["next_attempt_at"].toString(), Qt::ISODate) > asked.addSecs(60));
    });
    return valuesOf(reply, fields);
}

QString outboxCounts(const Api& server) {
    return reported(server, "outbox", "pending retrying dead delivered");
}

} // namespace waypost::test
