#include "tests/support/Crowd.h"
#include "tests/support/MailServer.h"
#include "tests/support/Notices.h"
#include "tests/support/Receiver.h"

#include <QRandomGenerator>
#include <QTest>

using namespace waypost::test;

namespace {

// The id of each notice that was taken, by its link's destination.
using Arrivals = QMap<QString, QStringList>;

// Two nodes that tell a mail server and a webhook of each new link.
struct Scene {
    MailServer smtp;
    Receiver receiver;
    Fleet fleet;
    std::atomic<int> creates = 0;
    std::mutex mutex;
    QStringList acknowledged;
    QStringList refused;

    Scene(Postgres& primary, const QString& timeout)
        : fleet({primary}, 2,
                smtp.settings() +
                    QStringList{Receiver::allowance, "outbox.retry_base=50ms", "outbox.timeout=" + timeout}) {
        addAlias(fleet[0], "taken");
        fleet[0].call("PATCH", "/accounts/me", {{"email", "admin@example.org"}, {"mail_on_alert", false}});
        addWebhook(fleet[0], receiver.url(), {"link.created"});
    }

    // Every fourth is bound to fail. One that gets no answer may or may not have been committed.
    void create(int node) {
        const int number = ++creates;
        const QString destination = page(QString::number(number));
        QJsonObject link{{"long_url", destination}};
        if (number % 4 == 0) link.insert("custom_alias", "taken");
        const int status = fleet[node].call("POST", "/urls", link).status;
        const std::scoped_lock lock(mutex);
        if (status == 201) acknowledged << destination;
        if (status == 409) refused << destination;
    }

    // 0 accepts, 1 refuses and 2 stalls.
    void setMoods(int ofWebhook, int ofMail) {
        ofWebhook == 2 ? receiver.stall() : receiver.answer(ofWebhook == 0 ? 200 : 503);
        ofMail == 2 ? smtp.stall() : smtp.answer(ofMail == 0 ? "250 OK" : "451 Try later");
    }

    [[nodiscard]] QStringList committed() const {
        QStringList destinations =
            fleet.sql("SELECT string_agg(destination, ' ') FROM links WHERE code <> 'taken'").split(u' ');
        destinations.sort();
        return destinations;
    }

    [[nodiscard]] std::array<Arrivals, 2> arrivals() const {
        Arrivals posted;
        Arrivals mailed;
        for (const Receiver::Request& request : receiver.requests())
            if (request.answeredWith == 200)
                posted[valuesOf(request.json(), "data.long_url")]
                    << QString::fromLatin1(request.headers["webhook-id"]);
        for (const QJsonObject& mail : smtp.mails())
            if (mail["kept"].toBool())
                mailed[valuesOf(mail, "text").section("Leads to: ", 1).section(u'\n', 0, 0)]
                    << valuesOf(mail, "id");
        return {posted, mailed};
    }
};

} // namespace

class OutboxFleetTest : public QObject {
    Q_OBJECT

    Postgres m_primary;

private slots:
    void everyCommittedLinkIsToldOfAndNoOther_data() {
        QTest::addColumn<bool>("crashes");
        QTest::newRow("without a crash, once") << false;
        QTest::newRow("with kill -9, under one id") << true;
    }
    void everyCommittedLinkIsToldOfAndNoOther() {
        QFETCH(bool, crashes);
        bool isGiven = false;
        const int given = qEnvironmentVariableIntValue("WAYPOST_TEST_SEED", &isGiven);
        const int seed = isGiven ? given : QRandomGenerator::global()->bounded(1'000'000);
        qInfo("WAYPOST_TEST_SEED=%d", seed);
        QRandomGenerator random(seed);
        // An attempt that times out has an unknown outcome too. A short timeout makes for a short lease.
        Scene scene(m_primary, crashes ? QString("2s") : QString("10m"));

        // So that at least one notice is on the wire when its node dies.
        scene.setMoods(2, 2);
        scene.create(0);
        QVERIFY(eventually([&] { return scene.receiver.count() > 0 && !scene.smtp.mails().isEmpty(); }));
        for (int node = 0; crashes && node < 2; ++node) scene.fleet[node].kill();
        for (int node = 0; crashes && node < 2; ++node) QVERIFY(scene.fleet[node].start());

        for (int round = 0; round < 8; ++round) {
            const int moodOfMail = random.bounded(3);
            scene.setMoods(random.bounded(3), moodOfMail);
            const int killAt = scene.creates + random.bounded(1, 20);
            Daemon& victim = scene.fleet[random.bounded(2)];
            Crowd creators(4, [&](int member) {
                scene.create(member % 2);
                return scene.creates < killAt + 10;
            });
            while (scene.creates < killAt) std::this_thread::yield();
            if (crashes) victim.kill();
            creators.wait();
            if (crashes) QVERIFY(victim.start());
        }
        scene.setMoods(0, 0);

        const QStringList committed = scene.committed();
        // Rows that have failed for long wait long, which would only make the test slow.
        const auto drained = [&] {
            scene.fleet.sql("UPDATE outbox SET due_at = 0 WHERE state = 1 AND claim IS NULL");
            return outboxCounts(scene.fleet[0]);
        };
        COMPARE_SOON(drained(), "0 0 0 " + QString::number(2 * committed.size()));
        QVERIFY(scene.acknowledged.size() > 20 && !scene.refused.isEmpty());
        for (const QString& destination : scene.acknowledged) QVERIFY(committed.contains(destination));
        for (const QString& destination : scene.refused) QVERIFY(!committed.contains(destination));

        for (const Arrivals& arrivals : scene.arrivals()) {
            QCOMPARE(arrivals.keys(), committed);
            qsizetype duplicates = 0;
            QSet<QString> distinct;
            for (const QStringList& ids : arrivals) {
                QCOMPARE(ids.count(ids.first()), ids.size());
                duplicates += ids.size() - 1;
                distinct << ids.first();
            }
            qInfo("%lld links, %lld duplicates", committed.size(), duplicates);
            QCOMPARE(distinct.size(), committed.size());
            QVERIFY(crashes || duplicates == 0);
        }
        // Whether it was also accepted twice is up to chance, but the one on the wire must be sent again.
        const auto requests = scene.receiver.requests();
        const auto idOf = [](const Receiver::Request& request) { return request.headers["webhook-id"]; };
        QVERIFY(!crashes || std::ranges::count(requests, idOf(requests.front()), idOf) > 1);
    }

    void changesToAnAccountHoldOnEveryNode() {
        Fleet fleet({m_primary}, 2);
        const Colleague member = addColleague(fleet[0], "member");
        const auto creates = [&] {
            QStringList each;
            for (int node = 0; node < 2; ++node)
                each << outcome(fleet[node].call("POST", "/urls", {{"long_url", page("a")}}, member.key));
            return each.join(", ");
        };
        const auto change = [&](const QJsonObject& edit) {
            return verdict(fleet[0].call("PATCH", member.path, edit));
        };
        QCOMPARE(valuesOf(fleet[1].call("GET", "/accounts/me", {}, member.key), "name"), "member");
        QVERIFY(eventually([&] {
            return fleet[0].call("GET", member.path + "/keys")["items"][0]["last_used_at"].isString();
        }));
        QCOMPARE(creates(), "201, 201");
        QCOMPARE(change({{"role", "viewer"}}), "200 confirmed");
        QCOMPARE(creates(), "403 role_forbids, 403 role_forbids");
        QCOMPARE(change({{"role", "member"}, {"disabled", true}}), "200 confirmed");
        QCOMPARE(creates(), "401 key_invalid, 401 key_invalid");
        QCOMPARE(change({{"disabled", false}}), "200 confirmed");
        QCOMPARE(creates(), "201, 201");

        fleet[1].freeze();
        QCOMPARE(verdict(fleet[0].call("DELETE", member.path)), "202 b");
        fleet[1].thaw();
        COMPARE_SOON(creates(), "401 key_invalid, 401 key_invalid");
    }
};

QTEST_GUILESS_MAIN(OutboxFleetTest)
#include "OutboxFleetTest.moc"
