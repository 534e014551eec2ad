#include "tests/support/Crowd.h"
#include "tests/support/Fixtures.h"
#include "tests/system/Ledger.h"

#include <QTest>

using namespace waypost::test;

namespace {

QString replicaSays(const Api& node, const QString& fields) {
    return listed(node, "replication", "replicas", fields);
}

bool catchesUp(const Postgres& replica, const Postgres& primary) {
    const QString reached =
        "SELECT pg_last_wal_replay_lsn() >= '" + primary.sql("SELECT pg_current_wal_flush_lsn()") + u'\'';
    return eventually([&] { return replica.sql(reached) == "t"; });
}

qint64 epochOf(const Postgres& server, const QString& database) {
    return server.sql("SELECT epoch FROM change_head", database).toLongLong();
}

// A primary with a standby, and two nodes whose URL names both.
struct Failover {
    explicit Failover(const RedisServer& redis) : redisUrl(redis.url()) {}

    [[nodiscard]] QStringList settingsFor(const QString& id) const {
        return {"node.id=" + id, "redis.url=" + redisUrl,
                "database.url=" +
                    primary.url(database).replace(primary.name(), primary.name() + u',' + standby.name())};
    }

    [[nodiscard]] bool becomesSynchronous() const {
        primary.sql("ALTER SYSTEM SET synchronous_standby_names = '*'");
        primary.sql("SELECT pg_reload_conf()");
        return eventually(
            [this] { return primary.sql("SELECT sync_state FROM pg_stat_replication") == "sync"; });
    }

    QString redisUrl;
    Postgres primary;
    QString database = primary.newDatabase();
    Postgres standby{&primary};
    Daemon a{settingsFor("a")};
    Daemon b{settingsFor("b")};
};

} // namespace

class ReplicationTest : public QObject {
    Q_OBJECT

    Postgres m_primary;
    Postgres m_replica{&m_primary};
    RedisServer m_redis;

private slots:
    void cleanup() {
        m_replica.thaw();
        m_replica.resumeReplay();
    }

    void aNewLinkOpensAtOnceElsewhereWithTheReplicaPaused() {
        Fleet fleet({m_primary, nullptr, &m_replica}, 2);
        m_replica.pauseReplay();
        for (int round = 0; round < 20; ++round) {
            const QString name = "launch" + QString::number(round);
            QCOMPARE(landing(fleet[1].visit(name.toUtf8())), "404");
            addAlias(fleet[0], name);
            QCOMPARE(landing(fleet[1].visit(name.toUtf8())), redirectTo(name));
            QCOMPARE(landing(fleet[1].visit(fleet[0].shorten(page(name)))), redirectTo(name));
        }
        QVERIFY(reported(fleet[1], "cache?node=b", "replicas.misses").toInt() > 0);
    }

    void aReplicaShowsItsTrueLagAndIsLeftOutWhileFarBehind() {
        Fleet fleet({m_primary, nullptr, &m_replica}, 1);
        const Daemon& node = fleet[0];
        addAlias(node, "sale");
        const auto hitsAfterAColdVisit = [&] {
            if (emptyLocalCaches(node) != "200 confirmed" || node.visit("sale").status != 302) return -1;
            return reported(node, "cache", "replicas.hits").toInt();
        };
        QVERIFY(catchesUp(m_replica, m_primary));
        COMPARE_SOON(replicaSays(node, "state lag_ms lag_bytes"), "in_use 0 0");
        QCOMPARE(hitsAfterAColdVisit(), 1);

        m_replica.pauseReplay();
        COMPARE_SOON(replicaSays(node, "state in_use"), "lagging false");
        const QStringList lag = replicaSays(node, "lag_ms lag_bytes").split(u' ');
        const qint64 age = QDateTime::currentMSecsSinceEpoch() -
                           m_replica.sql("SELECT at FROM heartbeat", fleet.database()).toLongLong();
        const QString bytes = m_primary.sql("SELECT pg_current_wal_lsn() - '" +
                                            m_replica.sql("SELECT pg_last_wal_replay_lsn()") + u'\'');
        QVERIFY2(lag[0].toLongLong() > 5000 && lag[0].toLongLong() <= age, qPrintable(lag[0]));
        QVERIFY2(lag[1].toLongLong() > 0 && lag[1].toLongLong() <= bytes.toLongLong(), qPrintable(lag[1]));
        // It still receives the log.
        COMPARE_SOON(replicaSays(node, "write_lag_bytes flush_lag_bytes"), "0 0");
        QCOMPARE(hitsAfterAColdVisit(), 1);

        m_replica.resumeReplay();
        COMPARE_SOON(replicaSays(node, "state lag_ms lag_bytes"), "in_use 0 0");
        QCOMPARE(hitsAfterAColdVisit(), 2);

        m_replica.freeze();
        QCOMPARE(hitsAfterAColdVisit(), 2);
        COMPARE_SOON(replicaSays(node, "state lag_ms"), "down null");
        m_replica.thaw();
        COMPARE_SOON(replicaSays(node, "state"), "in_use");
    }

    void aPrimaryIsNoReplica() {
        const QString url = m_primary.url(m_primary.newDatabase());
        Daemon node({"database.url=" + url, "database.replicas=" + url});
        QVERIFY(node.start());
        COMPARE_SOON(replicaSays(node, "state"), "down");
        QVERIFY(replicaSays(node, "error").contains("is a primary"));
    }

    void aReplicaIsTakenOutOnEveryNode() {
        Fleet fleet({m_primary, nullptr, &m_replica}, 2);
        const QByteArray path = "/ops/replicas/" + m_replica.name().toUtf8();
        addAlias(fleet[0], "sale");
        QVERIFY(catchesUp(m_replica, m_primary));
        QCOMPARE(verdict(fleet[0].call("PATCH", path, {{"taken_out", true}})), "200 confirmed");
        QCOMPARE(replicaSays(fleet[1], "state"), "taken_out");
        QCOMPARE(fleet[1].stop(), 0);
        QVERIFY(fleet[1].start());
        QCOMPARE(replicaSays(fleet[1], "state"), "taken_out");
        QCOMPARE(fleet.landings("sale"), redirectTo("sale"));
        QCOMPARE(reported(fleet[1], "cache?node=b", "replicas.hits primary_reads"), "0 1");

        QCOMPARE(verdict(fleet[0].call("PATCH", path, {{"taken_out", false}})), "200 confirmed");
        COMPARE_SOON(replicaSays(fleet[1], "state"), "in_use");
    }

    void withThePrimaryDownTheReplicaAnswersWhatItCanVouchFor() {
        Fleet fleet({m_primary, nullptr, &m_replica}, 2);
        addAlias(fleet[0], "copied");
        addAlias(fleet[0], "revoked");
        QVERIFY(catchesUp(m_replica, m_primary));
        m_replica.pauseReplay();
        addAlias(fleet[0], "uncopied");
        QCOMPARE(revoke(fleet[0], "revoked"), "200 confirmed");

        fleet.toDatabase(1).cut();
        QCOMPARE(landing(fleet[1].visit("copied")), redirectTo("copied"));
        QCOMPARE(landing(fleet[1].visit("uncopied")), "503");
        QCOMPARE(landing(fleet[1].visit("revoked")), "503");
    }

    void aSynchronousFailoverLosesNoAcknowledgedLink() {
        Failover site(m_redis);
        QVERIFY(site.becomesSynchronous());
        QVERIFY(site.a.start() && site.b.start());
        Ledger ledger;
        Crowd creators(8, [&](int member) { return ledger.create(member % 2 == 0 ? site.a : site.b); });
        QVERIFY(ledger.growsBy(200));
        site.primary.kill();
        creators.wait();

        QCOMPARE(site.standby.sql("SELECT pg_promote()"), "t");
        QVERIFY(eventually([&] { return ledger.create(site.a); }));
        COMPARE_SOON(verdict(site.a.call("POST", "/ops/cache/flush")), "200 confirmed");
        QCOMPARE(ledger.firstLost(site.a), "");
    }

    void aWriteThatTheStandbyLacksIsNotAcknowledgedAndCanBeRepeated() {
        Failover site(m_redis);
        QVERIFY(site.becomesSynchronous());
        QVERIFY(site.a.start());
        const auto create = [&] {
            return outcome(site.a.call("POST", "/urls",
                                       {{"long_url", page("sale")}, {"custom_alias", "sale"}},
                                       {{"Idempotency-Key", "once"}}));
        };
        site.standby.freeze();
        QCOMPARE(create(), "503 outcome_unknown");
        // Reads go on, and show nothing that a failover could take back.
        QCOMPARE(landing(site.a.visit("sale")), "404");

        site.standby.thaw();
        COMPARE_SOON(site.primary.sql("SELECT count(*) FROM links", site.database), "1");
        COMPARE_SOON(create(), "201");
        QCOMPARE(landing(site.a.visit("sale")), redirectTo("sale"));
    }

    void aPromotedReplicaThatLacksChangesStartsANewEpoch() {
        Failover site(m_redis);
        QVERIFY(site.a.start() && site.b.start());
        addAlias(site.a, "sale");
        QVERIFY(catchesUp(site.standby, site.primary));
        const qint64 epoch = epochOf(site.primary, site.database);
        site.standby.kill();
        for (int edit = 0; edit < 3; ++edit) QCOMPARE(pointAt(site.a, "sale", "lost"), "200 confirmed");
        QCOMPARE(landing(site.b.visit("sale")), redirectTo("lost"));

        site.primary.kill();
        site.standby.start();
        QCOMPARE(site.standby.sql("SELECT pg_promote()"), "t");
        COMPARE_SOON(landing(site.b.visit("sale")), redirectTo("sale"));
        QVERIFY(epochOf(site.standby, site.database) > epoch);
        // This change has a number that the lost ones had passed.
        COMPARE_SOON(revoke(site.a, "sale"), "200 confirmed");
        QCOMPARE(landing(site.b.visit("sale")), "410");
    }

    void aRestoredDatabaseStartsANewEpoch_data() {
        textTable({"nodes"}, {{"with the nodes stopped", "stopped"}, {"under running nodes", "running"}});
    }
    void aRestoredDatabaseStartsANewEpoch() {
        QFETCH(QString, nodes);
        Fleet fleet({m_primary, &m_redis}, 2);
        addAlias(fleet[0], "sale");
        m_primary.backUp(fleet.database());
        const qint64 epoch = epochOf(m_primary, fleet.database());
        for (int edit = 0; edit < 3; ++edit) QCOMPARE(pointAt(fleet[0], "sale", "lost"), "200 confirmed");
        QCOMPARE(fleet.landings("sale"), redirectTo("lost"));

        for (int node = 0; node < 2 && nodes == "stopped"; ++node) QCOMPARE(fleet[node].stop(), 0);
        m_primary.restore(fleet.database());
        for (int node = 0; node < 2 && nodes == "stopped"; ++node) QVERIFY(fleet[node].start());
        COMPARE_SOON(fleet.landings("sale"), redirectTo("sale"));
        QVERIFY(epochOf(m_primary, fleet.database()) > epoch);
        COMPARE_SOON(revoke(fleet[0], "sale"), "200 confirmed");
        QCOMPARE(fleet.landings("sale"), "410");
    }
};

QTEST_GUILESS_MAIN(ReplicationTest)
#include "ReplicationTest.moc"
