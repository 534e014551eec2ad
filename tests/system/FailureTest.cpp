#include "tests/support/Crowd.h"
#include "tests/support/Fixtures.h"
#include "tests/system/Ledger.h"

#include <QTest>

using namespace std::chrono_literals;
using namespace waypost::test;

namespace {

template <class Server> void bringDown(Server& server, const QString& how) {
    if (how == "kill")
        server.kill();
    else
        server.freeze();
}

template <class Server> void bringBack(Server& server, const QString& how) {
    if (how == "kill")
        server.start();
    else
        server.thaw();
}

void waysToFail() {
    textTable({"how"}, {{"killed", "kill"}, {"frozen", "freeze"}});
}

QString health(const Api& node) {
    return listed(node, "overview", "backends", "name healthy");
}

QString creating(const Api& node, const QString& alias) {
    return outcome(node.call("POST", "/urls", {{"long_url", page(alias)}, {"custom_alias", alias}}));
}

} // namespace

class FailureTest : public QObject {
    Q_OBJECT

    Postgres m_postgres;
    RedisServer m_redis;

private slots:
    void cleanup() {
        m_postgres.thaw();
        m_redis.thaw();
    }

    void withRedisDownNothingFails_data() { waysToFail(); }
    void withRedisDownNothingFails() {
        QFETCH(QString, how);
        Fleet fleet({m_postgres, &m_redis}, 2, {"limits.create=1000/1m", "limits.miss=1000/1m"});
        Ledger cold;
        for (int link = 0; link < 50; ++link) QVERIFY(cold.create(fleet[0]));
        addAlias(fleet[0], "cached");
        addAlias(fleet[0], "strict", {{"strict", true}});
        QCOMPARE(fleet.landings("cached"), redirectTo("cached"));

        bringDown(m_redis, how);
        QCOMPARE(cold.firstLost(fleet[1]), "");
        QCOMPARE(fleet.landings("cached"), redirectTo("cached"));
        QCOMPARE(fleet.landings("strict"), redirectTo("strict"));
        QCOMPARE(fleet.landings("unknown"), "404");
        QCOMPARE(creating(fleet[1], "fresh"), "201");
        QCOMPARE(pointAt(fleet[0], "fresh", "edited"), "200 confirmed");
        QCOMPARE(fleet.landings("fresh"), redirectTo("edited"));
        QCOMPARE(revoke(fleet[1], "strict"), "200 confirmed");
        COMPARE_SOON(QString::number(fleet[0].clicks("cached")), "4");
        COMPARE_SOON(health(fleet[0]), "database true, redis false");
        QVERIFY(listed(fleet[0], "overview", "alerts", "kind").contains("redis_unavailable"));

        bringBack(m_redis, how);
        for (int node = 0; node < 2; ++node) COMPARE_SOON(health(fleet[node]), "database true, redis true");
        QCOMPARE(fleet.landings("strict"), "410");
        addAlias(fleet[0], "later");
        COMPARE_SOON(listed(fleet[1], "cache/codes/later", "items", "tier holds"),
                     "local nothing, local link, redis link, primary link");
    }

    void withTheDatabaseDownCachedLinksWorkAndNothingIsA404_data() { waysToFail(); }
    void withTheDatabaseDownCachedLinksWorkAndNothingIsA404() {
        QFETCH(QString, how);
        Fleet fleet({m_postgres}, 2, {"cache.ttl=100ms"});
        const Daemon& node = fleet[1];
        addAlias(fleet[0], "cold");
        addAlias(node, "cached");
        addAlias(node, "strict", {{"strict", true}});
        QCOMPARE(outcome(node.call("GET", "/urls/cached")), "200");

        const QDateTime downAt = QDateTime::currentDateTimeUtc();
        bringDown(m_postgres, how);
        const Reply cold = node.visit("cold");
        QCOMPARE(cold.status, 503);
        QVERIFY(cold.headers.contains("retry-after"));
        QCOMPARE(landing(node.visit("unknown")), "503");
        COMPARE_SOON(landing(node.visit("strict")), "503");
        for (int click = 0; click < 25; ++click)
            QCOMPARE(landing(node.visit("cached")), redirectTo("cached"));
        QCOMPARE(node.visit("readyz").status, 200);
        QCOMPARE(creating(node, "fresh"), "503 database_unavailable");
        QCOMPARE(pointAt(node, "cached", "edited"), "503 database_unavailable");
        QCOMPARE(revoke(node, "cached"), "503 database_unavailable");
        QCOMPARE(outcome(node.call("GET", "/urls/cold")), "503 database_unavailable");
        const Reply stranger = node.call("GET", "/urls", {}, bearer("wp_never_seen"));
        QCOMPARE(outcome(stranger), "503 database_unavailable");
        QVERIFY(!stranger.body.contains("127.0.0.1"));

        const Reply overview = node.call("GET", "/ops/overview");
        QCOMPARE(valuesOf(overview, "scope.node backends.0.healthy backends.0.breaker_open alerts.0.kind"),
                 "b false true database_unavailable");
        QVERIFY(valuesOf(overview, "scope.alone").contains("PostgreSQL"));
        QVERIFY(QDateTime::fromString(valuesOf(overview, "backends.0.since"), Qt::ISODateWithMs) >= downAt);
        QCOMPARE(reported(node, "replication", "primary.healthy primary.position"), "false null");
        QVERIFY(reported(node, "cache", "local.stale_hits").toInt() >= 25);
        QCOMPARE(outcome(node.call("GET", "/ops/limiter")), "200");

        bringBack(m_postgres, how);
        for (int index = 0; index < 2; ++index) COMPARE_SOON(health(fleet[index]), "database true");
        COMPARE_SOON(valuesOf(node.call("GET", "/urls/cached"), "clicks version"), "25 1");
        COMPARE_SOON(fleet.landings("cold"), redirectTo("cold"));
        QCOMPARE(fleet.landings("strict"), redirectTo("strict"));
        QCOMPARE(fleet.landings("fresh"), "404");
        COMPARE_SOON(revoke(node, "cached"), "200 confirmed");
        QCOMPARE(reported(node, "overview", "scope.alone"), "null");
    }

    void withTheDatabaseDownRedisStillAnswers() {
        Fleet fleet({m_postgres, &m_redis}, 2);
        addAlias(fleet[0], "shared");
        COMPARE_SOON(reported(fleet[1], "cache/codes/shared", "items.0.holds items.2.holds"), "nothing link");
        fleet.toDatabase(1).cut();
        QCOMPARE(landing(fleet[1].visit("shared")), redirectTo("shared"));
    }

    void aNewKeyWorksAtOnceOnANodeThatRefusesWrongOnesFromMemory() {
        Fleet fleet({m_postgres}, 2);
        const auto asking = [&](const QString& key) {
            return outcome(fleet[1].call("GET", "/accounts/me", {}, bearer(key)));
        };
        QCOMPARE(asking("wrong"), "401 key_invalid");
        QCOMPARE(asking(valuesOf(fleet[0].call("POST", "/accounts/me/keys"), "key")), "200");
        // With the table gone, any read of it would fail.
        fleet.sql("ALTER TABLE api_keys RENAME TO away");
        QCOMPARE(asking("wrong"), "401 key_invalid");
    }

    void keysOpenTheReportsInAnOutageThatFollowsAKeyChange() {
        Fleet fleet({m_postgres}, 2);
        const Headers fresh = bearer(valuesOf(fleet[0].call("POST", "/accounts/me/keys"), "key"));
        fleet.toDatabase(1).cut();
        QCOMPARE(outcome(fleet[1].call("GET", "/ops/overview", {}, fresh)), "200");
    }

    void aResetLeavesNoTraceOfTheAddress() {
        Fleet fleet({m_postgres}, 1);
        QCOMPARE(verdict(fleet[0].call("POST", "/ops/limiter/reset", {{"key", "203.0.113.9"}})),
                 "200 confirmed");
        QCOMPARE(
            fleet.sql("SELECT count(*) || ' ' || max(length(subject)) FROM changes WHERE kind = 'reset'"),
            "3 0");
    }

    void aCachedLinkStillExpiresWithTheDatabaseDown() {
        Fleet fleet({m_postgres}, 1);
        const QDateTime expiry = QDateTime::currentDateTimeUtc().addSecs(4);
        addAlias(fleet[0], "brief", {{"expiry_date", expiry.toString(Qt::ISODateWithMs)}});
        fleet.toDatabase(0).cut();
        QVERIFY(eventually([&] { return QDateTime::currentDateTimeUtc() > expiry; }));
        QCOMPARE(fleet.landings("brief"), "410");
    }

    void aSlowDatabaseRefusesNothing() {
        Fleet fleet({m_postgres}, 1, {"cache.ttl=100ms"});
        addAlias(fleet[0], "cold");
        addAlias(fleet[0], "strict", {{"strict", true}});
        QCOMPARE(emptyLocalCaches(fleet[0]), "200 confirmed");

        fleet.toDatabase(0).slowDown(120ms);
        QCOMPARE(fleet.landings("cold"), redirectTo("cold"));
        QCOMPARE(fleet.landings("unknown"), "404");
        QCOMPARE(creating(fleet[0], "fresh"), "201");
        QCOMPARE(revoke(fleet[0], "fresh"), "200 confirmed");
        QCOMPARE(fleet.landings("strict"), redirectTo("strict"));
        const double staleHits = metricValue(fleet[0], "waypost_cache_stale_hits_total");
        QCOMPARE(fleet.landings("cold"), redirectTo("cold"));
        QCOMPARE(metricValue(fleet[0], "waypost_cache_stale_hits_total"), staleHits + 1);
        QVERIFY2(!fleet[0].output().contains("backend.down"), fleet[0].output().constData());
    }

    void aNodeFrozenWithTheWriteLockDoesNotStopTheOthers() {
        Fleet fleet({m_postgres}, 2);
        fleet.toDatabase(0).holdAt("example.org/stalled");
        QString stalled;
        std::jthread caller([&] { stalled = creating(fleet[0], "stalled"); });
        QVERIFY(eventually([&] { return fleet.toDatabase(0).isHolding(); }));
        fleet[0].freeze();
        fleet.toDatabase(0).release();
        QCOMPARE(fleet.sql("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND granted"), "1");

        // At the first attempt, so within the time that a writer waits for the lock.
        QCOMPARE(outcome(fleet[1].call("POST", "/urls", {{"long_url", page("other")}})), "201");
        fleet[0].thaw();
        caller.join();
        QCOMPARE(stalled, "503 database_unavailable");
        COMPARE_SOON(creating(fleet[0], "stalled"), "201");
    }

    void killingNodesOrTheDatabaseLosesNoAcknowledgedLink() {
        Fleet fleet({m_postgres}, 2);
        Ledger ledger;
        for (int round = 0; round < 4; ++round) {
            for (int node = 0; node < 2; ++node) COMPARE_SOON(health(fleet[node]), "database true");
            Crowd creators(8, [&](int member) { return ledger.create(fleet[member % 2]); });
            QVERIFY(ledger.growsBy(150));
            if (round % 2 == 0) m_postgres.kill();
            for (int node = 0; node < 2 && round % 2 == 1; ++node) fleet[node].kill();
            creators.wait();
            if (round % 2 == 0) m_postgres.start();
            for (int node = 0; node < 2 && round % 2 == 1; ++node) QVERIFY(fleet[node].start());
        }
        QCOMPARE(ledger.firstLost(fleet[0]), "");
    }

    void noPasswordReachesALogOrAnAnswer() {
        Postgres replica(&m_postgres);
        Fleet fleet({m_postgres, &m_redis, &replica}, 1, {"log.level=debug"});
        addAlias(fleet[0], "sale");
        QByteArray said;
        const auto listen = [&] {
            for (const char* path : {"/ops/overview", "/ops/cache", "/ops/limiter", "/ops/replication",
                                     "/ops/cache/codes/sale", "/urls"})
                said += fleet[0].call("GET", path).body;
            said += fleet[0].visit("metrics", bearer(QString::fromLatin1(Api::adminKey))).body;
        };
        listen();
        replica.kill();
        fleet.toDatabase(0).cut();
        fleet.toRedis(0).cut();
        COMPARE_SOON(listed(fleet[0], "overview", "backends", "healthy"), "false, false, false");
        listen();
        said += fleet[0].output() + fleet.sql("SELECT string_agg(body, '') FROM node_statuses").toUtf8();
        QVERIFY(said.contains(replica.name().toUtf8()));
        QVERIFY2(!said.contains("s3cret"), said.mid(said.indexOf("s3cret") - 200, 400).constData());
    }

    void aBadUrlIsNamedWithoutItsPassword_data() {
        const QString host = m_postgres.name();
        const QString database = "database.url=postgresql://waypost:";
        const QString redis = "redis.url=redis://:";
        textTable({"setting", "cause"},
                  {{"a wrong password", database + "s3cret@" + host + "/postgres",
                    "password authentication failed"},
                   {"as a parameter",
                    "database.url=postgresql://" + host + "/postgres?user=waypost&password=s3cret",
                    "password authentication failed"},
                   {"a bare @", database + "a@s3cret@" + host + "/postgres", "write @ as %40"},
                   {"a bare /", database + "s3cret/a@" + host + "/postgres", "write @ as %40"},
                   {"a bare %", database + "s3cret%zz@" + host + "/postgres", "%25"},
                   {"no host", "database.url=postgresql://localhost:s3cret/postgres", "host and port"},
                   {"a replica's", "database.replicas=mysql://waypost:s3cret@" + host, "database.replicas"},
                   {"a bare / for Redis", redis + "s3cret/a@127.0.0.1", "redis.url"},
                   {"a wrong one for Redis", redis + "s3cret@127.0.0.1:" + QString::number(m_redis.port()),
                    "WRONGPASS"}});
    }
    void aBadUrlIsNamedWithoutItsPassword() {
        QFETCH(QString, setting);
        QFETCH(QString, cause);
        Daemon daemon({setting});
        daemon.launch();
        QVERIFY2(eventually([&] { return daemon.output().contains(cause.toUtf8()); }),
                 daemon.output().constData());
        daemon.stop();
        QVERIFY2(!daemon.output().contains("s3cret"), daemon.output().constData());
    }
};

QTEST_GUILESS_MAIN(FailureTest)
#include "FailureTest.moc"
