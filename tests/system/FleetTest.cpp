#include "tests/support/Fleet.h"

#include "tests/support/Crowd.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Links.h"

#include <QTest>

#include <sys/resource.h>

using namespace std::chrono_literals;
using namespace waypost::test;

namespace {

QString trace(const Api& node, const QByteArray& code) {
    return listed(node, "cache/codes/" + code, "items", "tier holds usable");
}

// A self-signed one for 127.0.0.1, as PATH.crt and PATH.key.
bool makeCertificate(const QString& path) {
    const ToolRun run =
        runTool("openssl", {"req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1",
                            "-nodes", "-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1",
                            "-out", path + ".crt", "-keyout", path + ".key"});
    if (run.exitCode == 0) giveToChildren(path + ".key");
    return run.exitCode == 0;
}

} // namespace

class FleetTest : public QObject {
    Q_OBJECT

    Postgres m_postgres;
    RedisServer m_redis;

private slots:
    void nodesThatStartAtOnceOnAnEmptyDatabaseMakeOneInstallation() {
        Fleet fleet({m_postgres}, 5);
        QCOMPARE(fleet.sql("SELECT concat_ws(' ', (SELECT count(*) FROM installation), "
                           "(SELECT count(*) FROM accounts), (SELECT count(*) FROM waypost_schema))"),
                 "1 1 1");
        QCOMPARE(listed(fleet[0], "replication", "nodes", "id"), "a, b, c, d, e");
        for (int node = 0; node < 5; ++node) {
            const QString name = QString::number(node);
            QCOMPARE(fleet.landings(fleet[node].shorten(page(name))), redirectTo(name));
        }
    }

    void aSecondLiveProcessWithTheSameIdIsRefused() {
        Fleet fleet({m_postgres}, 1);
        Daemon twin(fleet.settingsFor("a"));
        QVERIFY(!twin.start());
        QCOMPARE(twin.waitForExit(), 1);
        QVERIFY2(twin.output().contains("Give each node a node.id of its own"), twin.output().constData());
        QCOMPARE(listed(fleet[0], "replication", "nodes", "id has_lease"), "a true");
        QVERIFY(!fleet[0].output().contains("node.dropped"));
    }

    void aKilledNodeRestartsWithoutWaitingForItsLease() {
        Fleet fleet({m_postgres}, 2);
        addAlias(fleet[0], "sale");
        fleet[1].kill();
        // A start that waited for this lease to end would never finish.
        fleet.sql("UPDATE nodes SET seen_at = seen_at + 3600000 WHERE id = 'b'");
        QVERIFY(fleet[1].start());
        QCOMPARE(revoke(fleet[0], "sale"), "200 confirmed");
        QCOMPARE(fleet.landings("sale"), "410");
    }

    void aStoppedNodeSignsOff() {
        Fleet fleet({m_postgres}, 2);
        addAlias(fleet[0], "sale");
        QCOMPARE(fleet[1].stop(), 0);
        QCOMPARE(valuesOf(fleet[0].call("DELETE", "/urls/sale"), "confirmed node_count"), "true 1");
    }

    void aNodeIsDrainedThroughAnother() {
        Fleet fleet({m_postgres}, 2);
        addAlias(fleet[0], "sale");
        const auto drain = [&](bool drained) {
            return verdict(fleet[0].call("PATCH", "/ops/nodes/b", {{"drained", drained}}));
        };
        QCOMPARE(drain(true), "200 confirmed");
        QCOMPARE(fleet.landings("readyz"), "200, 503");
        QCOMPARE(fleet.landings("sale"), redirectTo("sale"));
        COMPARE_SOON(listed(fleet[0], "replication", "nodes", "state drained"), "ready false, draining true");
        QCOMPARE(drain(false), "200 confirmed");
        QCOMPARE(fleet.landings("readyz"), "200");

        QCOMPARE(drain(true), "200 confirmed");
        QCOMPARE(fleet[1].stop(), 0);
        QVERIFY(fleet[1].start());
        QCOMPARE(fleet.landings("readyz"), "200");
    }

    void traceEvictAndFlushReachEveryNode() {
        Fleet fleet({m_postgres, &m_redis}, 2);
        const QString everywhere = "local link true, local link true, redis link true, primary link true";
        const QString nowhere =
            "local nothing false, local nothing false, redis link false, primary link true";
        addAlias(fleet[0], "sale");
        addAlias(fleet[0], "other");
        QCOMPARE(fleet.landings("sale"), redirectTo("sale"));
        QCOMPARE(fleet.landings("other"), redirectTo("other"));
        COMPARE_SOON(trace(fleet[0], "sale"), everywhere);

        QCOMPARE(verdict(fleet[1].call("DELETE", "/ops/cache/codes/sale")), "200 confirmed");
        QCOMPARE(trace(fleet[0], "sale"), nowhere);
        COMPARE_SOON(trace(fleet[0], "other"), everywhere);

        QCOMPARE(verdict(fleet[0].call("POST", "/ops/cache/flush", {{"node", "b"}})), "200 confirmed");
        QCOMPARE(trace(fleet[0], "other"),
                 "local link true, local nothing false, redis link true, primary link true");
        QCOMPARE(verdict(fleet[1].call("POST", "/ops/cache/flush")), "200 confirmed");
        QCOMPARE(trace(fleet[0], "other"), nowhere);

        fleet[1].freeze();
        QCOMPARE(reported(fleet[0], "cache/codes/other", "items.1.name items.1.holds"), "b unknown");
    }

    void aClickLimitIsExactAcrossNodes() {
        Fleet fleet({m_postgres, &m_redis}, 2);
        addAlias(fleet[0], "ten", {{"max_clicks", 10}});
        std::atomic<int> redirected = 0;
        std::atomic<int> turnedAway = 0;
        Crowd(200, [&](int member) {
            const Api& node = fleet[member % 2];
            int status = node.visit("ten").status;
            if (status == 200) status = submit(node, "ten").status;
            if (status == 303) ++redirected;
            if (status == 410) ++turnedAway;
            return false;
        }).wait();
        QCOMPARE(redirected.load(), 10);
        QCOMPARE(turnedAway.load(), 190);
        QCOMPARE(fleet.landings("ten"), "410");
        COMPARE_SOON(valuesOf(fleet[1].call("GET", "/urls/ten/stats"), "clicks"), "10");
        QCOMPARE(fleet[1].clicks("ten"), 10);
    }

    void protectedLinksStayShutWithoutTheDatabase() {
        Fleet fleet({m_postgres}, 1);
        addAlias(fleet[0], "once", {{"max_clicks", 1}});
        addAlias(fleet[0], "locked", {{"password", "right"}});
        QCOMPARE(fleet.landings("once") + fleet.landings("locked"), "200200");
        fleet.toDatabase(0).cut();
        QCOMPARE(landing(submit(fleet[0], "once")), "503");
        COMPARE_SOON(fleet.landings("locked"), "503");
        QCOMPARE(landing(submit(fleet[0], "locked", "password=right")), "503");
        fleet.toDatabase(0).release();
        COMPARE_SOON(landing(submit(fleet[0], "once")), "303 " + page("once"));
    }

    void wrongPasswordsAreCountedAcrossNodes() {
        Fleet fleet({m_postgres, &m_redis}, 2, {"limits.auth=2/1h"});
        addAlias(fleet[0], "locked", {{"password", "right"}});
        for (const int node : {0, 1}) QCOMPARE(submit(fleet[node], "locked", "password=wrong").status, 403);
        for (const int node : {0, 1}) QCOMPARE(submit(fleet[node], "locked", "password=right").status, 429);
    }

    void importsDomainsAndBlockedHostsReachEveryNodeAtOnce() {
        Fleet fleet({m_postgres, &m_redis}, 2);
        QCOMPARE(fleet.landings("new"), "404");
        QCOMPARE(eachItem(importItems(fleet[0], {itemFor("new")}), "status"), "201");
        QCOMPARE(fleet.landings("new"), redirectTo("new"));

        QCOMPARE(fleet[0].call("POST", "/domains", {{"host", "go.example"}}).status, 201);
        QCOMPARE(fleet[1].visit("new", {{"Host", "go.example"}}).status, 404);
        QCOMPARE(fleet[0].call("POST", "/blocked-hosts", {{"host", "example.org"}}).status, 201);
        QCOMPARE(outcome(fleet[1].call("POST", "/urls", itemFor("next"))), "400 host_blocked long_url");
    }

    void clicksEqualRedirectsThroughAnOutageAndARestart() {
        Fleet fleet({m_postgres, &m_redis}, 2);
        addAlias(fleet[0], "sale");
        std::atomic<int> redirects = 0;
        const auto trafficGoesOn = [&] {
            const int enough = redirects + 500;
            return eventually([&] { return redirects >= enough; });
        };
        const auto visit = [&](int member) {
            if (fleet[member % 2].visit("sale").status == 302) ++redirects;
            return true;
        };
        const auto databaseIs = [&](const QString& healthy) {
            return eventually([&] {
                return reported(fleet[0], "replication", "primary.healthy") == healthy &&
                       reported(fleet[1], "replication", "primary.healthy") == healthy;
            });
        };
        {
            const Crowd visitors(2, visit);
            QVERIFY(trafficGoesOn());
            QVERIFY(eventually([&] { return fleet[0].clicks("sale") > 0; }));
            m_postgres.kill();
            const bool wentOn = databaseIs("false") && trafficGoesOn();
            m_postgres.start();
            QVERIFY(wentOn && databaseIs("true") && trafficGoesOn());
            QCOMPARE(fleet[1].stop(), 0);
        }
        QVERIFY(fleet[1].start());
        {
            const Crowd visitors(2, visit);
            QVERIFY(trafficGoesOn());
        }
        // So that no click is still to come.
        for (const int node : {0, 1}) QCOMPARE(fleet[node].stop(), 0);
        QVERIFY(fleet[0].start());
        QCOMPARE(fleet[0].clicks("sale"), redirects.load());
        for (const char* path : {"/urls/sale/stats", "/stats"})
            QCOMPARE(fleet[0].call("GET", path)["clicks"].toInt(), redirects.load());
    }

    void theFleetsFiguresAreTheSumOfItsNodes() {
        Fleet fleet({m_postgres}, 3);
        addAlias(fleet[0], "sale");
        for (int node = 0; node < 3; ++node) {
            for (int visit = 0; visit < 10 * (node + 1); ++visit)
                QCOMPARE(fleet[node].visit("sale").status, 302);
            QCOMPARE(fleet[node].visit("unknown").status, 404);
        }
        const QString totals = "totals.redirected totals.not_found clicks links_created top_links.0.clicks";
        for (int node = 0; node < 3; ++node)
            COMPARE_SOON(reported(fleet[node], "overview", totals), "60 3 60 1 60");
        QCOMPARE(reported(fleet[0], "overview?node=b", totals), "20 1 20 0 20");
        COMPARE_SOON(reported(fleet[2], "cache", "local.hits local.misses database_reads"), "58 5 5");
        COMPARE_SOON(QString::number(fleet[1].clicks("sale")), "60");

        fleet.toDatabase(2).cut();
        COMPARE_SOON(reported(fleet[2], "overview", "scope.node " + totals), "c 30 1 30 0 30");
        QVERIFY(reported(fleet[2], "overview", "scope.alone").contains("PostgreSQL"));
    }

    void aThousandRequestsForAColdCodeCostOneRead() {
        rlimit files{};
        getrlimit(RLIMIT_NOFILE, &files);
        files.rlim_cur = files.rlim_max;
        QCOMPARE(setrlimit(RLIMIT_NOFILE, &files), 0);
        Fleet fleet({m_postgres}, 2);
        const QByteArray code = fleet[0].shorten(page("viral"));
        std::deque<HttpConnection> visitors;
        for (int visitor = 0; visitor < 1000; ++visitor) visitors.emplace_back(fleet[1].port());

        // So that they come while the read is under way.
        fleet.toDatabase(1).slowDown(150ms);
        for (const HttpConnection& visitor : visitors) QVERIFY(visitor.send(requestBytes("GET", '/' + code)));
        for (HttpConnection& visitor : visitors) QCOMPARE(landing(visitor.receive()), redirectTo("viral"));
        fleet.toDatabase(1).slowDown(0ms);
        QCOMPARE(reported(fleet[1], "cache?node=b", "database_reads"), "1");
        QVERIFY(reported(fleet[1], "cache?node=b", "coalesced").toInt() > 0);
    }

    void aColdLinkOpensFromAnAddressThatFloodsUnknownCodes() {
        Fleet fleet({m_postgres, &m_redis}, 2, {"limits.miss=20/1h"});
        std::atomic<int> guesses = 0;
        std::atomic<int> refusals = 0;
        const Crowd scanner(4, [&](int /*member*/) {
            if (fleet[1].visit("guess" + QByteArray::number(++guesses)).status == 429) ++refusals;
            return true;
        });
        QVERIFY(eventually([&] { return refusals > 10; }));
        for (int link = 0; link < 3; ++link)
            QCOMPARE(landing(fleet[1].visit(fleet[0].shorten(page("valid")))), redirectTo("valid"));
    }

    void twoInstallationsShareARedis() {
        Fleet ours({m_postgres, &m_redis}, 1);
        Fleet theirs({m_postgres, &m_redis}, 1);
        addAlias(ours[0], "sale");
        COMPARE_SOON(trace(ours[0], "sale"), "local link true, redis link true, primary link true");
        QCOMPARE(trace(theirs[0], "sale"), "local nothing false, redis nothing false, primary absence true");
    }

    void tlsIsVerifiedForBothBackEnds() {
        const QTemporaryDir folder;
        giveToChildren(folder.path());
        const QString own = folder.filePath("own");
        const QString other = folder.filePath("other");
        QVERIFY(makeCertificate(own) && makeCertificate(other));
        const Postgres postgres({"ssl=on", "ssl_cert_file=" + own + ".crt", "ssl_key_file=" + own + ".key"});
        const quint16 tlsPort = freePort();
        const RedisServer redis({"--tls-port", QString::number(tlsPort), "--tls-cert-file", own + ".crt",
                                 "--tls-key-file", own + ".key", "--tls-auth-clients", "no"});
        const auto trusting = [&](const QString& forPostgres, const QString& forRedis) {
            return QStringList{"database.url=" + postgres.url("postgres") +
                                   "?sslmode=verify-full&sslrootcert=" + forPostgres + ".crt",
                               "redis.url=" + redis.url(tlsPort).replace("redis://", "rediss://") +
                                   "?cacert=" + forRedis + ".crt"};
        };

        Daemon trustful(trusting(own, own));
        QVERIFY2(trustful.start(), trustful.output().constData());
        addAlias(trustful, "sale");
        COMPARE_SOON(trace(trustful, "sale"), "local link true, redis link true, primary link true");

        Daemon doubtsRedis(trusting(own, other));
        QVERIFY(doubtsRedis.start());
        COMPARE_SOON(reported(doubtsRedis, "replication", "redis.healthy"), "false");
        QVERIFY(reported(doubtsRedis, "replication", "redis.error").contains("certificate"));

        Daemon doubtsPostgres(trusting(other, own));
        QVERIFY(!doubtsPostgres.start());
        QVERIFY2(doubtsPostgres.output().contains("certificate verify failed"),
                 doubtsPostgres.output().constData());
    }
};

QTEST_GUILESS_MAIN(FleetTest)
#include "FleetTest.moc"
