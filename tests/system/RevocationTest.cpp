#include "tests/support/Crowd.h"
#include "tests/support/Fleet.h"

#include <QJsonArray>
#include <QTest>

using namespace waypost::test;

namespace {

// Links that are edited twice, revoked and restored, round and round. So a step's number tells what
// visitors get after it, and each answer can be judged by the steps that it overlapped.
class Churn {
public:
    static constexpr int linkCount = 4;

    explicit Churn(Fleet& fleet) : m_fleet(fleet) {
        for (int link = 0; link < linkCount; ++link)
            fleet[0].shorten(page("0"), {{"custom_alias", QString::fromLatin1(codeOf(link))}});
    }

    // One thread for each link.
    void change(int link) {
        const int step = ++m_begun.at(link);
        const Daemon& node = m_fleet[step % 3];
        const bool restores = step % 4 == 3;
        QString answer;
        if (restores)
            answer = verdict(node.call("POST", "/urls/" + codeOf(link) + "/restore"));
        else if (step % 4 == 2)
            answer = revoke(node, codeOf(link));
        else
            answer = pointAt(node, codeOf(link), QString::number(step));

        if (answer.startsWith("202")) return;
        if (answer != "200 confirmed") {
            complain("a change answered " + answer);
            return;
        }
        m_confirmed.at(link) = step;
        if (!restores) ++editsAndRevokes;
        for (int index = 0; index < 3; ++index) {
            HttpConnection connection(m_fleet[index].port());
            visit(connection, link);
        }
    }

    void visit(HttpConnection& connection, int link) {
        const int confirmed = m_confirmed.at(link);
        const QString got = landing(connection.request("GET", '/' + codeOf(link)));
        for (int step = confirmed; step <= m_begun.at(link); ++step)
            if (got == landingAfter(step)) return;
        complain(QString("after step %1 a visitor got %2").arg(confirmed).arg(got));
    }

    [[nodiscard]] QString complaints() const {
        const std::scoped_lock lock(m_mutex);
        if (m_complaints.isEmpty()) return {};
        return QString("%1, the first: %2").arg(m_complaints.size()).arg(m_complaints.first());
    }

    std::atomic<int> editsAndRevokes = 0; // confirmed ones

private:
    static QByteArray codeOf(int link) { return "link" + QByteArray::number(link); }

    static QString landingAfter(int step) {
        return step % 4 == 2 ? QString("410") : redirectTo(QString::number(step % 4 == 3 ? step - 2 : step));
    }

    void complain(const QString& complaint) {
        const std::scoped_lock lock(m_mutex);
        m_complaints << complaint;
    }

    Fleet& m_fleet;
    std::array<std::atomic<int>, linkCount> m_begun{};
    std::array<std::atomic<int>, linkCount> m_confirmed{};
    mutable std::mutex m_mutex;
    QStringList m_complaints;
};

QString leases(const Api& node) {
    return listed(node, "replication", "nodes", "id has_lease");
}

QString versionInRedis(const Api& node, const QByteArray& code) {
    for (const auto& step : node.call("GET", "/ops/cache/codes/" + code)["items"].toArray())
        if (valuesOf(step, "tier") == "redis") return valuesOf(step, "version");
    return {};
}

} // namespace

class RevocationTest : public QObject {
    Q_OBJECT

    Postgres m_postgres{{"recovery_min_apply_delay=500ms"}}; // which only a replica heeds
    RedisServer m_redis;

private slots:
    void cleanup() { m_redis.thaw(); }

    void noVisitorGetsAnOldDestinationAfterAConfirmedChange() {
        const Postgres replica(&m_postgres);
        Fleet fleet({m_postgres, &m_redis, &replica}, 3);
        Churn churn(fleet);
        {
            const Crowd editors(Churn::linkCount, [&](int link) {
                churn.change(link);
                return true;
            });
            const Crowd visitors(3, [&](int node) {
                HttpConnection connection(fleet[node].port());
                for (int visit = 0; visit < 200; ++visit) churn.visit(connection, visit % Churn::linkCount);
                return true;
            });
            // Each lasts for its share of the changes.
            const std::vector<std::function<void()>> mishaps{
                [] {},
                [&] { fleet.toRedis(0).cut(); },
                [&] { fleet.toRedis(0).release(); },
                [&] { fleet.toRedis(1).holdAt("example.org"); },
                [&] {
                    m_redis.command({"FLUSHALL"});
                    fleet.toRedis(1).release();
                },
                [&] { m_redis.freeze(); },
                [&] { m_redis.thaw(); },
            };
            for (const auto& mishap : mishaps) {
                mishap();
                const int enough = churn.editsAndRevokes + 150;
                QVERIFY2(eventually([&] { return churn.editsAndRevokes >= enough; }),
                         qPrintable(churn.complaints()));
            }
        }
        QCOMPARE(churn.complaints(), "");
        QVERIFY(churn.editsAndRevokes > 1000);
        // Both tiers did offer old values.
        QVERIFY(reported(fleet[2], "cache", "redis.outdated").toInt() > 0);
        QVERIFY(reported(fleet[2], "cache", "replicas.outdated").toInt() > 0);
    }

    void aRedisThatMissedTheChangeIsNotBelieved() {
        Fleet fleet({m_postgres, &m_redis}, 2);
        addAlias(fleet[0], "sale");
        COMPARE_SOON(versionInRedis(fleet[1], "sale"), "1");
        fleet.toRedis(0).cut();
        QCOMPARE(revoke(fleet[0], "sale"), "200 confirmed");
        QCOMPARE(versionInRedis(fleet[1], "sale"), "1");

        // Nor by a node that was not there at the time.
        Daemon newcomer(fleet.settingsFor("c") << "redis.url=" + m_redis.url());
        QVERIFY(newcomer.start());
        QCOMPARE(landing(newcomer.visit("sale")), "410");
        QCOMPARE(fleet.landings("sale"), "410");
    }

    void anOldWriteThatReachesRedisLateIsNotBelieved() {
        Fleet fleet({m_postgres, &m_redis}, 2);
        addAlias(fleet[0], "sale");
        COMPARE_SOON(versionInRedis(fleet[0], "sale"), "1");
        fleet.toRedis(0).holdAt("example.org/second");
        QCOMPARE(pointAt(fleet[0], "sale", "second"), "200 confirmed");
        QVERIFY(eventually([&] { return fleet.toRedis(0).isHolding(); }));
        QCOMPARE(pointAt(fleet[1], "sale", "third"), "200 confirmed");
        COMPARE_SOON(versionInRedis(fleet[1], "sale"), "3");

        m_redis.command({"FLUSHALL"});
        fleet.toRedis(0).release();
        COMPARE_SOON(versionInRedis(fleet[1], "sale"), "2");
        QCOMPARE(emptyLocalCaches(fleet[1]), "200 confirmed");
        QCOMPARE(landing(fleet[1].visit("sale")), redirectTo("third"));
        QCOMPARE(fleet.landings("sale"), redirectTo("third"));
    }

    void aFrozenNodeIsNamedAndCutOffServesOnlyOrdinaryLinks() {
        Fleet fleet({m_postgres, &m_redis}, 3);
        addAlias(fleet[0], "ordinary");
        addAlias(fleet[0], "strict", {{"strict", true}});
        QCOMPARE(fleet.landings("ordinary"), redirectTo("ordinary"));
        QCOMPARE(fleet.landings("strict"), redirectTo("strict"));

        fleet[1].freeze();
        fleet.toDatabase(1).cut();
        const Reply revoked = fleet[0].call("DELETE", "/urls/strict");
        QCOMPARE(verdict(revoked), "202 b");
        QCOMPARE(valuesOf(revoked, "status node_count"), "revoked 3");
        QCOMPARE(landing(fleet[2].visit("strict")), "410");
        COMPARE_SOON(leases(fleet[0]), "a true, b false, c true");
        QVERIFY(listed(fleet[0], "overview", "alerts", "kind").contains("node_silent"));

        fleet[1].thaw();
        QCOMPARE(landing(fleet[1].visit("strict")), "503");
        QCOMPARE(landing(fleet[1].visit("ordinary")), redirectTo("ordinary"));

        fleet.toDatabase(1).release();
        COMPARE_SOON(revoke(fleet[0], "strict"), "200 confirmed");
        COMPARE_SOON(fleet.landings("strict"), "410");
    }

    void aCutOffNodeDoesNotDenyAnAliasMadeMeanwhile() {
        Fleet fleet({m_postgres}, 2);
        QCOMPARE(fleet.landings("launch"), "404");
        fleet.toDatabase(1).cut();
        addAlias(fleet[0], "launch");
        QCOMPARE(landing(fleet[1].visit("launch")), "503");
    }

    void aRevokedKeyIsRefusedOnEveryNode() {
        Fleet fleet({m_postgres}, 3);
        const Reply made = fleet[0].call("POST", "/accounts/me/keys");
        const auto statuses = [&] {
            QStringList each;
            for (int node = 0; node < 3; ++node)
                each << outcome(fleet[node].call("GET", "/urls", {}, bearer(made["key"].toString())));
            return each.join(", ");
        };
        QCOMPARE(statuses(), "200, 200, 200");
        QCOMPARE(verdict(fleet[1].call("DELETE", "/accounts/me/keys/" + valuesOf(made, "id").toUtf8())),
                 "200 confirmed");
        QCOMPARE(statuses(), "401 key_invalid, 401 key_invalid, 401 key_invalid");
    }

    void aDeadNodeCanBeForgottenAndALiveOneCannot() {
        Fleet fleet({m_postgres}, 2);
        addAlias(fleet[0], "sale");
        QCOMPARE(outcome(fleet[0].call("DELETE", "/ops/nodes/b")), "409 node_alive");
        fleet[1].kill();
        COMPARE_SOON(leases(fleet[0]), "a true, b false");
        QCOMPARE(revoke(fleet[0], "sale"), "202 b");

        QCOMPARE(outcome(fleet[0].call("DELETE", "/ops/nodes/b")), "200");
        QCOMPARE(leases(fleet[0]), "a true");
        QCOMPARE(revoke(fleet[0], "sale"), "200 confirmed");
    }

    void aSilentNodeIsDroppedOnlyOnceItHasStoppedServing() {
        Fleet fleet({m_postgres, &m_redis}, 2, {"cache.stale_limit=7s"});
        addAlias(fleet[0], "sale");
        QCOMPARE(fleet.landings("sale"), redirectTo("sale"));
        // So that Redis keeps the old destination on offer.
        fleet.toRedis(0).cut();
        fleet.toDatabase(1).cut();
        COMPARE_SOON(pointAt(fleet[0], "sale", "new"), "200 confirmed");
        QCOMPARE(landing(fleet[1].visit("sale")), "503");
        QCOMPARE(leases(fleet[0]), "a true");

        fleet.toDatabase(1).release();
        COMPARE_SOON(listed(fleet[0], "replication", "nodes", "id behind"), "a 0, b 0");
        COMPARE_SOON(outcome(fleet[1].call("GET", "/urls")), "200");
        QCOMPARE(fleet.landings("sale"), redirectTo("new"));
    }

    void aNodeThatLostItsIdWaitsForItsSuccessor() {
        Fleet fleet({m_postgres}, 1);
        addAlias(fleet[0], "sale");
        fleet[0].freeze();
        Daemon successor(fleet.settingsFor("a"));
        QVERIFY(successor.start());
        fleet[0].thaw();
        QVERIFY(eventually([&] { return fleet[0].output().contains("node.dropped"); }));
        COMPARE_SOON(pointAt(successor, "sale", "new"), "200 confirmed");
        COMPARE_SOON(fleet.landings("sale"), redirectTo("new"));

        successor.freeze();
        QCOMPARE(revoke(fleet[0], "sale"), "202 a");
    }
};

QTEST_GUILESS_MAIN(RevocationTest)
#include "RevocationTest.moc"
