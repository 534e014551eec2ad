#include "tests/support/MailServer.h"
#include "tests/support/Notices.h"
#include "tests/support/Receiver.h"
#include "tests/support/Stored.h"
#include "tests/support/TestServer.h"

#include <QTest>

using namespace waypost::test;
using namespace std::chrono_literals;

namespace {

// Where alerts go.
struct Pager {
    Receiver receiver;

    void subscribe(const Api& server) const {
        addWebhook(server, receiver.url(), {"alert.raised", "alert.cleared"});
    }

    // What has arrived about each key, in order: "raised cleared, raised".
    [[nodiscard]] QString heard(const QStringList& keys) const {
        QStringList each;
        for (const QString& key : keys) {
            QStringList events;
            for (const Receiver::Request& request : receiver.requests())
                if (request.answeredWith == 200 && valuesOf(request.json(), "data.key") == key)
                    events << valuesOf(request.json(), "type").remove("alert.");
            each << events.join(u' ');
        }
        return each.join(", ");
    }
};

QString forEach(const QStringList& keys, const QString& events) {
    return QStringList(keys.size(), events).join(", ");
}

// Returns its path.
QByteArray addDeadRow(const Api& server) {
    Receiver refusing;
    refusing.answer(400);
    QByteArray row = queueTest(server, addWebhook(server, refusing.url(), {"link.restored"}));
    settled(server, row, "state");
    return row;
}

} // namespace

class OutboxAlertsTest : public QObject {
    Q_OBJECT

private slots:
    void aFleetSendsEachAlertOnce() {
        Postgres primary;
        const Postgres replica(&primary);
        RedisServer redis;
        const MailServer smtp;
        const Pager pager;
        Fleet fleet({primary, &redis, &replica}, 2,
                    smtp.settings() + QStringList{Receiver::allowance, "alerts.delay=1s"});
        pager.subscribe(fleet[0]);
        addColleague(fleet[0], "operator", "admin");
        addColleague(fleet[0], "member");
        const Colleague asleep = addColleague(fleet[0], "asleep", "admin");
        QCOMPARE(fleet[0].call("PATCH", asleep.path, {{"mail_on_alert", false}}).status, 200);

        // Both nodes see these four.
        const QStringList keys{"backend:redis", "replica_lag:" + replica.name(), "outbox_dead", "outbox_old"};
        redis.kill();
        replica.pauseReplay();
        const QByteArray dead = addDeadRow(fleet[1]);
        setPaused(fleet[0], "webhook-2", true);
        const QByteArray old = queueTest(fleet[0], "webhook-2");
        fleet.sql("UPDATE outbox SET created_at = created_at - 3600000 WHERE channel = 'webhook-2'");
        COMPARE_SOON(pager.heard(keys), forEach(keys, "raised"));
        const QString shown = listed(fleet[1], "overview", "alerts", "kind panel");
        QVERIFY2(shown.contains("outbox_old outbox") && shown.contains("replica_lag replication"),
                 qUtf8Printable(shown));

        // The node that raised them dies, and the other takes over without repeating them. A delivery that
        // it had yet to record would rightly come again.
        COMPARE_SOON(fleet.sql("SELECT count(*) FROM outbox WHERE state < 2 AND event <> 'test'"), "0");
        fleet[0].kill();
        COMPARE_SOON(pager.heard({"node_silent:a"}), "raised");
        QCOMPARE(pager.heard(keys), forEach(keys, "raised"));
        QCOMPARE(fleet[1].call("DELETE", "/ops/nodes/a").status, 200);
        QCOMPARE(
            fleet[1].call("PATCH", "/ops/replicas/" + replica.name().toUtf8(), {{"taken_out", true}}).status,
            200);
        QCOMPARE(
            fleet[1].call("PATCH", "/ops/replicas/" + replica.name().toUtf8(), {{"taken_out", false}}).status,
            200);
        QCOMPARE(eachItem(fleet[1].call("GET", "/audit?limit=3"), "action"),
                 "replica.put_back replica.taken_out node.forgotten");
        QVERIFY(fleet[0].start());

        redis.start();
        replica.resumeReplay();
        for (const QByteArray& row : {dead, old}) QCOMPARE(fleet[1].call("DELETE", row).status, 200);
        const QStringList all = keys + QStringList{"node_silent:a"};
        COMPARE_SOON(pager.heard(all), forEach(all, "raised cleared"));
        COMPARE_SOON(reported(fleet[0], "outbox", "pending retrying"), "0 0");
        QCOMPARE(pager.heard(all), forEach(all, "raised cleared"));
        QCOMPARE(smtp.accepted("to subject").split(", ").filter("notices are late"),
                 (QStringList{"operator@example.org Waypost alert cleared: notices are late",
                              "operator@example.org Waypost alert: notices are late"}));
    }

    void theAlertThatTheDatabaseIsDownDoesNotWaitForIt() {
        Postgres primary;
        const MailServer smtp;
        Pager pager;
        Fleet fleet({primary}, 2,
                    smtp.settings() +
                        QStringList{Receiver::allowance, "alerts.delay=1s", "outbox.retry_base=50ms"});
        pager.subscribe(fleet[0]);
        addColleague(fleet[0], "operator", "admin");
        const auto mailed = [&] {
            return smtp.accepted("subject").split(", ").filter("database is down").join(", ");
        };

        // This reads the roster. If b started first, it would otherwise think for a second that it leads.
        COMPARE_SOON(reported(fleet[1], "overview", "scope.nodes.0"), "a");
        pager.receiver.answer(503);
        primary.kill();
        QVERIFY(eventually([&] { return pager.receiver.count() > 0; }));
        pager.receiver.recover();
        COMPARE_SOON(pager.heard({"backend:database"}), "raised");
        COMPARE_SOON(mailed(), "Waypost alert: database is down");

        primary.start();
        COMPARE_SOON(pager.heard({"backend:database"}), "raised cleared");
        COMPARE_SOON(mailed(), "Waypost alert cleared: database is down, Waypost alert: database is down");
    }

    void theEndOfAnOutageIsSentAfterARestart() {
        Postgres primary;
        const Pager pager;
        Fleet fleet({primary}, 1, {Receiver::allowance, "alerts.delay=0s"});
        pager.subscribe(fleet[0]);
        primary.kill();
        COMPARE_SOON(pager.heard({"backend:database"}), "raised");
        QCOMPARE(fleet[0].stop(), 0);
        primary.start();
        QVERIFY(fleet[0].start());
        COMPARE_SOON(pager.heard({"backend:database"}), "raised cleared");
    }

    void aDeadAllClearRaisesNoAlert() {
        Pager pager;
        const TestServer server({Receiver::allowance, "alerts.delay=0s"});
        pager.subscribe(server);
        const QByteArray dead = addDeadRow(server);
        COMPARE_SOON(pager.heard({"outbox_dead"}), "raised");
        pager.receiver.answer(400);
        QCOMPARE(server.call("DELETE", dead).status, 200);
        COMPARE_SOON(eachItem(server.call("GET", "/ops/outbox?state=dead"), "event"), "alert.cleared");

        // The monitor has seen the dead row by the time that it raises this.
        pager.receiver.recover();
        setPaused(server, "webhook-2", true);
        queueTest(server, "webhook-2");
        QVERIFY(connectTo(server.database(), waypost::storage::Access::Write)
                    ->query("UPDATE outbox SET created_at = 0 WHERE channel = 'webhook-2'", {}));
        COMPARE_SOON(pager.heard({"outbox_old"}), "raised");
        QCOMPARE(listed(server, "overview", "alerts", "kind"), "outbox_old");
    }

    void trafficRaisesAlerts() {
        RedisServer redis;
        const Pager pager;
        TestServer server({Receiver::allowance, "alerts.delay=0s", "node.id=a",
                           "limits.redis_url=" + redis.url(), "limits.create=100/1m",
                           "limits.on_redis_failure=deny"});
        pager.subscribe(server);
        addAlias(server, "warm");
        HttpConnection visitor(server.port());
        for (int visit = 0; visit < 400; ++visit) QCOMPARE(visitor.request("GET", "/warm").status, 302);
        COMPARE_SOON(reported(server, "overview", "totals.redirected"), "400");

        // By the time that it raises this, the monitor has also seen the cache warm.
        redis.kill();
        for (int create = 0; create < 100; ++create)
            QCOMPARE(server.call("POST", "/urls", {{"long_url", page("a")}}).status, 503);
        COMPARE_SOON(pager.heard({"error_rate:a"}), "raised");
        for (int visit = 0; visit < 600; ++visit)
            QCOMPARE(visitor.request("GET", "/cold" + QByteArray::number(visit)).status, 404);
        COMPARE_SOON(pager.heard({"hit_rate:a"}), "raised");

        server.clock().advance(31s);
        COMPARE_SOON(pager.heard({"error_rate:a", "hit_rate:a"}), "raised cleared, raised cleared");
    }

    void anAlertOutlastsARestart() {
        const Pager pager;
        Daemon cramped({Receiver::allowance, "alerts.delay=0s", "alerts.disk_free=900000GB"});
        QVERIFY(cramped.start());
        pager.subscribe(cramped);
        COMPARE_SOON(pager.heard({"disk_low"}), "raised");
        QCOMPARE(cramped.stop(), 0);
        QVERIFY(cramped.start());
        addDeadRow(cramped);
        COMPARE_SOON(pager.heard({"outbox_dead", "disk_low"}), "raised, raised");
        QCOMPARE(cramped.stop(), 0);

        Daemon roomy({Receiver::allowance, "alerts.delay=0s", "alerts.disk_free=1KB"}, cramped.dataDir());
        QVERIFY(roomy.start());
        COMPARE_SOON(pager.heard({"outbox_dead", "disk_low"}), "raised, raised cleared");
    }
};

QTEST_GUILESS_MAIN(OutboxAlertsTest)
#include "OutboxAlertsTest.moc"
