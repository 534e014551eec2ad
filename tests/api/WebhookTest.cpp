#include "server/outbox/Reach.h"
#include "tests/support/Daemon.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Notices.h"
#include "tests/support/Receiver.h"
#include "tests/support/Stored.h"
#include "tests/support/TestServer.h"

#include <QJsonDocument>
#include <QTest>

using namespace waypost;
using namespace waypost::test;
using namespace std::chrono_literals;

namespace {

// A row that fails then stays as it is, and the alert about it comes too late to add rows.
QStringList patient(const QStringList& more = {}) {
    return QStringList{Receiver::allowance, "outbox.retry_base=1h", "alerts.delay=1000d"} + more;
}

// What the Standard Webhooks project's own library makes of a request: the event's type, or its objection.
QByteArray verify(const QString& secret, const Receiver::Request& request) {
    QJsonObject headers;
    for (const auto& [name, value] : request.headers.asKeyValueRange())
        headers.insert(QString::fromLatin1(name), QString::fromLatin1(value));
    const QString script =
        "const [library, secret, headers] = process.argv.slice(1);"
        "const webhook = new (require(library).Webhook)(secret);"
        "try { console.log(webhook.verify(fs.readFileSync(0), JSON.parse(headers)).type); }"
        "catch (error) { console.log(error.message); }";
    return runTool("node",
                   {"-e", script, programPath("../npm/node_modules/standardwebhooks"), secret,
                    QString::fromUtf8(QJsonDocument(headers).toJson())},
                   request.body)
        .output.trimmed();
}

} // namespace

class WebhookTest : public QObject {
    Q_OBJECT

private slots:
    void aSignatureVerifiesWithTheStandardsOwnLibrary() {
        const Receiver receiver;
        const TestServer server(patient());
        const QString secret =
            server.call("POST", "/webhooks", {{"url", receiver.url()}})["secret"].toString();
        QCOMPARE(eachItem(server.call("GET", "/webhooks"), "secret"), "missing");
        const QString title = "Größe \"7\" </b> 🦊";
        server.shorten(page("signed"), {{"title", title}});
        COMPARE_SOON(receiver.accepted("data.title"), title);

        Receiver::Request request = receiver.requests().first();
        QCOMPARE(verify(secret, request), "link.created");
        QCOMPARE(request.headers["webhook-id"], reported(server, "outbox", "items.0.id").toUtf8());
        request.body.replace("signed", "forged");
        QCOMPARE(verify(secret, request), "No matching signature found");
    }

    void eachEventGoesOnceToThoseWhoAskedForIt() {
        const Receiver all;
        const Receiver picky;
        TestServer server(patient());
        addWebhook(server, all.url());
        addWebhook(server, picky.url(), {"link.restored"});
        addAlias(server, "a", {{"expiry_date", "2131-01-01"}});
        QCOMPARE(server.call("POST", "/urls", {{"long_url", page("b")}, {"custom_alias", "a"}}).status, 409);
        for (int time = 0; time < 2; ++time) QCOMPARE(pointAt(server, "a", "new"), "200 confirmed");
        QCOMPARE(revoke(server, "a"), "200 confirmed");
        QCOMPARE(server.call("POST", "/urls/a/restore").status, 200);
        COMPARE_SOON(outboxCounts(server), "0 0 0 5");
        QCOMPARE(
            all.accepted("data.version type data.status"),
            "1 link.created active, 2 link.updated active, 3 link.revoked revoked, 4 link.restored active");
        QCOMPARE(picky.accepted(), "link.restored");
    }

    void nothingIsQueuedWithoutAChannel() {
        const Receiver receiver;
        const TestServer server(patient());
        QCOMPARE(server.call("PATCH", "/accounts/me", {{"email", "admin@example.org"}}).status, 200);
        addAlias(server, "before");
        addWebhook(server, receiver.url());
        QCOMPARE(server.call("PATCH", "/webhooks/1", {{"enabled", false}}).status, 200);
        addAlias(server, "disabled");
        QCOMPARE(server.call("DELETE", "/webhooks/1").status, 200);
        addAlias(server, "removed");
        QCOMPARE(outcome(server.call("POST", "/ops/channels/mail/test")), "404 channel_not_found");
        QCOMPARE(outboxCounts(server), "0 0 0 0");
    }

    void anAnswerDecidesTheRowsFate() {
        Receiver receiver;
        const TestServer server(patient());
        const QByteArray channel = addWebhook(server, receiver.url());
        const QMap<int, QString> fates{{200, "delivered"}, {202, "delivered"}, {400, "dead"},
                                       {401, "retrying"},  {404, "retrying"},  {413, "dead"},
                                       {422, "dead"},      {500, "retrying"},  {503, "retrying"}};
        for (const auto& [status, fate] : fates.asKeyValueRange()) {
            receiver.answer(status, {}, QByteArray("two\r\nlines\0", 11));
            QCOMPARE(settled(server, queueTest(server, channel), "state attempts history.0.answer"),
                     fate + QString(" 1 HTTP %1 two lines").arg(status));
        }
    }

    void aReceiverThatIsAwayOrSilentGetsItInTheEnd() {
        const quint16 port = freePort();
        const TestServer server(patient({"outbox.retry_base=20ms", "outbox.timeout=300ms"}));
        const QByteArray row =
            queueTest(server, addWebhook(server, "http://127.0.0.1:" + QString::number(port)));
        const auto lastErrorSays = [&](const char* text) {
            return eventually([&] {
                return server.call("GET", row)["last_error"].toString().contains(QLatin1String(text));
            });
        };
        QVERIFY(lastErrorSays("connect"));
        setPaused(server, "webhook-1", true);
        COMPARE_SOON(valuesOf(server.call("GET", row), "in_flight"), "false");
        Receiver receiver(port);
        receiver.stall();
        setPaused(server, "webhook-1", false);
        QVERIFY(lastErrorSays("timed out"));
        receiver.recover();
        QCOMPARE(settled(server, row, "state last_error"), "delivered null");
        for (const Receiver::Request& request : receiver.requests())
            QCOMPARE("/ops/outbox/" + request.headers["webhook-id"], row);
    }

    void retryAfterIsHonoured_data() {
        textTable({"form"}, {{"in seconds", "seconds"}, {"as a date", "date"}});
    }
    void retryAfterIsHonoured() {
        QFETCH(QString, form);
        const QDateTime until = QDateTime::currentDateTimeUtc().addSecs(7200);
        Receiver receiver;
        const QString header = form == "date"
                                   ? QLocale::c().toString(until, u"ddd, dd MMM yyyy HH:mm:ss 'GMT'")
                                   : QString("7200");
        receiver.answer(429, {{"Retry-After", header.toLatin1()}});
        const TestServer server(patient({"outbox.retry_base=10ms"}));
        const QByteArray row = queueTest(server, addWebhook(server, receiver.url()));
        QCOMPARE(settled(server, row, "state attempts"), "retrying 1");
        const QDateTime next = QDateTime::fromString(settled(server, row, "next_attempt_at"), Qt::ISODate);
        QVERIFY(next >= until.addSecs(-2) && next < until.addSecs(600));
    }

    void goneDisablesTheWebhook() {
        Receiver receiver;
        receiver.answer(503);
        const TestServer server(patient());
        const QByteArray channel = addWebhook(server, receiver.url());
        const QByteArray waiting = queueTest(server, channel);
        QCOMPARE(settled(server, waiting, "state"), "retrying");
        receiver.answer(410);
        queueTest(server, channel);
        COMPARE_SOON(outboxCounts(server), "0 0 2 0");
        QCOMPARE(valuesOf(server.call("GET", "/webhooks/1"), "enabled"), "false");
        QCOMPARE(valuesOf(server.call("GET", "/audit?actor=0"), "items.0.action"), "webhook.updated");
        QCOMPARE(outcome(server.call("POST", waiting + "/retry")), "409 webhook_disabled");

        receiver.recover();
        QCOMPARE(server.call("PATCH", "/webhooks/1", {{"enabled", true}}).status, 200);
        QCOMPARE(valuesOf(server.call("POST", "/ops/outbox/retry-dead"), "count"), "2");
        COMPARE_SOON(outboxCounts(server), "0 0 0 2");
    }

    void aRowInFlightIsLeftAloneAndDiesWithItsWebhook() {
        Receiver receiver;
        receiver.stall();
        const TestServer server(patient({"outbox.timeout=10m"}));
        const QByteArray row = queueTest(server, addWebhook(server, receiver.url()));
        QVERIFY(eventually([&] { return receiver.count() == 1; }));
        QCOMPARE(outcome(server.call("POST", row + "/retry")), "409 in_flight");
        QCOMPARE(outcome(server.call("DELETE", row)), "409 in_flight");
        QCOMPARE(server.call("PATCH", "/webhooks/1", {{"enabled", false}}).status, 200);
        receiver.answer(503);
        QCOMPARE(settled(server, row, "state"), "dead");
    }

    void aStalledEndpointHoldsUpNoOther() {
        Receiver stalled;
        const Receiver healthy;
        stalled.stall();
        const TestServer server(patient({"outbox.timeout=10m"}));
        addWebhook(server, stalled.url());
        addWebhook(server, healthy.url());
        QJsonArray items;
        for (int item = 0; item < 200; ++item) items << QJsonObject{{"long_url", page("many")}};
        QCOMPARE(server.call("POST", "/urls/batch", {{"items", items}}).status, 200);
        COMPARE_SOON(outboxCounts(server), "200 0 0 200");
        QCOMPARE(stalled.count(), 2);
        stalled.recover();
        COMPARE_SOON(outboxCounts(server), "0 0 0 400");
        QCOMPARE(stalled.count() + healthy.count(), 400);
    }

    void anOperatorPausesDiscardsAndRetries() {
        Receiver receiver;
        const Receiver other;
        receiver.answer(500);
        const TestServer server(patient());
        const QByteArray channel = addWebhook(server, receiver.url());
        setPaused(server, channel, true);
        const QByteArray kept = queueTest(server, channel);
        const QByteArray unwanted = queueTest(server, channel);
        // The worker has had a turn since.
        QCOMPARE(settled(server, queueTest(server, addWebhook(server, other.url())), "state"), "delivered");
        QCOMPARE(listed(server, "outbox", "channels", "name paused waiting"),
                 "webhook-1 true 2, webhook-2 false 0");
        QCOMPARE(eachItem(server.call("GET", "/ops/outbox?state=pending&channel=" + channel), "attempts"),
                 "0 0");

        QCOMPARE(server.call("DELETE", unwanted).status, 200);
        QCOMPARE(outcome(server.call("GET", unwanted)), "404 delivery_not_found");
        setPaused(server, channel, false);
        QCOMPARE(settled(server, kept, "state payload.type"), "retrying test");
        receiver.recover();
        QCOMPARE(server.call("POST", kept + "/retry").status, 200);
        QCOMPARE(settled(server, kept, "state history.0.answer history.1.answer"),
                 "delivered HTTP 200 HTTP 500");
        QCOMPARE(outcome(server.call("POST", kept + "/retry")), "409 already_delivered");
        QCOMPARE(receiver.count(), 2);
    }

    void deadRowsAreDiscardedTogether() {
        Receiver refusing;
        refusing.answer(400);
        const TestServer server(patient());
        for (int webhook = 0; webhook < 2; ++webhook) addWebhook(server, refusing.url());
        for (const QString& code : QStringList{"a", "b"}) addAlias(server, code);
        COMPARE_SOON(outboxCounts(server), "0 0 4 0");
        setPaused(server, "webhook-1", true);
        queueTest(server, "webhook-1");
        const auto discard = [&](const QJsonObject& which) {
            return valuesOf(server.call("POST", "/ops/outbox/discard-dead", which), "count");
        };
        QCOMPARE(discard({{"channel", "webhook-2"}}), "2");
        QCOMPARE(eachItem(server.call("GET", "/ops/outbox?state=dead"), "channel"), "webhook-1 webhook-1");
        QCOMPARE(discard({}), "2");
        COMPARE_SOON(outboxCounts(server), "1 0 0 0");
        QCOMPARE(eachItem(server.call("GET", "/audit?action=outbox.discarded"), "target"),
                 "all channels webhook-2");
    }

    void aRowStrandedOnADisabledWebhookDies() {
        const Receiver receiver;
        TestServer server(patient());
        const QByteArray channel = addWebhook(server, receiver.url());
        setPaused(server, channel, true);
        const QByteArray row = queueTest(server, channel);
        QCOMPARE(server.call("PATCH", "/webhooks/1", {{"enabled", false}}).status, 200);
        // As a node leaves it that crashed while sending it.
        QVERIFY(
            connectTo(server.database(), storage::Access::Write)->query("UPDATE outbox SET state = 0", {}));
        server.clock().advance(2min);
        COMPARE_SOON(valuesOf(server.call("GET", row), "state"), "dead");
    }

    void aViewerGetsOnlyTheStatusOfAnAnswer() {
        Receiver echoing;
        echoing.answerWith([](const Receiver::Request& request) { return Reply{404, {}, request.target}; });
        const TestServer server(patient());
        const Headers viewer = addColleague(server, "viewer", "viewer").key;
        const QByteArray row = queueTest(server, addWebhook(server, echoing.url("/secret-path")));
        QVERIFY(settled(server, row, "last_error").contains("/secret-path"));
        QCOMPARE(valuesOf(server.call("GET", row, {}, viewer), "last_error history.0.answer"),
                 "HTTP 404 HTTP 404");
        QCOMPARE(eachItem(server.call("GET", "/ops/outbox", {}, viewer), "last_error"), "HTTP 404");
    }

    void loopbackIsReachedOnlyWhereAllowed_data() {
        textTable({"allow", "byAddress", "byName"},
                  {{"by default", "", "400 address_not_allowed url", "dead"},
                   {"another address is allowed", "127.0.0.2/32", "400 address_not_allowed url", "dead"},
                   {"it is allowed", "127.0.0.0/8", "201", "delivered"}});
    }
    void loopbackIsReachedOnlyWhereAllowed() {
        QFETCH(QString, allow);
        QFETCH(QString, byName);
        const Receiver receiver;
        const TestServer server(allow.isEmpty() ? QStringList() : QStringList{"outbound.allow=" + allow});
        QTEST(outcome(server.call("POST", "/webhooks", {{"url", receiver.url()}})), "byAddress");
        const QByteArray row = queueTest(
            server, addWebhook(server, receiver.url().replace("127.0.0.1", "localhost"), {"link.created"}));
        QCOMPARE(settled(server, row, "state"), byName);
        QCOMPARE(settled(server, row, "last_error").contains("outbound.allow"), byName == "dead");
        QCOMPARE(receiver.count(), byName == "dead" ? 0 : 1);
    }

    void aRedirectIsNotFollowed() {
        Receiver receiver;
        receiver.answer(307, {{"Location", receiver.url("/moved").toUtf8()}});
        const TestServer server(patient());
        QCOMPARE(settled(server, queueTest(server, addWebhook(server, receiver.url())), "state last_error"),
                 "retrying HTTP 307");
        QCOMPARE(receiver.count(), 1);
    }

    // Nothing here is connected to.
    void addressClasses_data() {
        textTable(
            {"inside", "outside"},
            {{"loopback", "127.0.0.1 127.255.255.255 ::1", "126.255.255.255 128.0.0.0"},
             {"unspecified", "0.0.0.0 0.255.255.255 ::", "1.0.0.0"},
             {"private", "10.0.0.0 172.16.0.0 172.31.255.255 192.168.0.1 fc00::1 fdff::1",
              "11.0.0.0 172.15.255.255 172.32.0.0 192.169.0.0"},
             {"link-local", "169.254.0.1 169.254.255.255 fe80::1", "169.253.255.255 169.255.0.0"},
             {"carrier NAT", "100.64.0.0 100.127.255.255", "100.63.255.255 100.128.0.0"},
             {"multicast and reserved", "224.0.0.1 240.0.0.1 255.255.255.255 ff02::1", "223.255.255.255"},
             {"documentation", "192.0.2.1 198.51.100.1 203.0.113.1 2001:db8::1", "2001:db9::1"},
             {"IPv4 inside IPv6", "::ffff:127.0.0.1 ::10.0.0.1 64:ff9b::10.0.0.1 2002:7f00:1:: 2001::1",
              "::ffff:11.0.0.1 64:ff9b::11.0.0.1"}});
    }
    void addressClasses() {
        QFETCH(QString, inside);
        QFETCH(QString, outside);
        QStringList found;
        for (const QString& text : QString(inside + u' ' + outside).split(u' '))
            if (isPublic(Address::parse(text.toStdString()).value())) found << text;
        QCOMPARE(found.join(u' '), outside);
    }
};

QTEST_GUILESS_MAIN(WebhookTest)
#include "WebhookTest.moc"
