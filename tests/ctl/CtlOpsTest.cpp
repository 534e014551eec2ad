#include "tests/ctl/Ctl.h"
#include "tests/support/Answers.h"
#include "tests/support/Fixtures.h"

#include <QTest>

using namespace waypost;
using namespace waypost::test;

class CtlOpsTest : public QObject {
    Q_OBJECT

private slots:
    void statusShowsHealthAndTraffic() {
        const TestServer server;
        const Ctl ctl(server);
        server.visit(server.shorten("https://example.org/"));
        server.visit("missing");
        QTRY_VERIFY(ctl({"status"}).out.contains("1 redirected, 1 not found, 0 gone"));
        const CtlRun run = ctl({"status", "--span", "1m", "--json"});
        QCOMPARE(run.status, 0);
        QCOMPARE(run.json()["state"], "ready");
        QCOMPARE(run.json()["span_ms"], 60'000);
    }

    void cacheShowsNoRateUntilThereIsOne() {
        const TestServer server;
        const Ctl ctl(server);
        QCOMPARE(ctl({"cache"}).row("local"), "local 0 0 - - -");
        server.visit("missing");
        server.visit("missing");
        QTRY_VERIFY(ctl({"cache"}).row("local").startsWith("local 1 1 50.0%"));
        QCOMPARE(ctl({"cache"}).row("Negative"), "Negative hits 1");
        QCOMPARE(valuesOf(ctl({"cache", "--json"}).json(), "local.hits redis database_reads"), "1 null 1");
    }

    void aCodeLeavesTheCache_data() {
        textTable({"command", "says"}, {{"by evict", "cache evict sale", "Evicted sale"},
                                        {"by flush", "cache flush", "Flushed every cache"}});
    }
    void aCodeLeavesTheCache() {
        QFETCH(QString, command);
        QFETCH(QString, says);
        const TestServer server;
        const Ctl ctl(server);
        server.visit(server.shorten("https://example.org/", {{"custom_alias", "sale"}}));
        QVERIFY(ctl({"cache", "trace", "sale"}).row("local").startsWith("local active link 1 "));
        QVERIFY(ctl(command.split(u' ')).out.startsWith(says + ", confirmed on 1 of 1 node in "));
        const CtlRun trace = ctl({"cache", "trace", "sale"});
        QVERIFY2(trace.row("local").startsWith("local nothing"), qPrintable(trace.out));
        QVERIFY2(trace.row("primary").startsWith("primary active link 1"), qPrintable(trace.out));
    }

    void anEmptyBucketIsShownAndReset() {
        const TestServer server({"limits.create=1/1h"});
        const Ctl ctl(server);
        QCOMPARE(ctl({"create", "example.org"}).status, 0);
        QCOMPARE(ctl({"create", "example.org"}).status, 1);
        QTRY_COMPARE(ctl({"limiter"}).row("create 1 in"), "create 1 in 3600 s 1 1");
        QVERIFY(ctl({"limiter"}).row("create 0 of 1").endsWith("account:1"));

        QCOMPARE(ctl({"limiter", "reset", "account:1", "--policy", "miss"}).status, 0);
        QCOMPARE(ctl({"create", "example.org"}).status, 1);
        QCOMPARE(ctl({"limiter", "reset", "account:1", "--json"}).json()["confirmed"], true);
        QCOMPARE(ctl({"create", "example.org"}).status, 0);
    }

    void aCallerIsExemptedBlockedAndFreed() {
        const TestServer server({"limits.create=1/1h"});
        const Ctl ctl(server);
        QCOMPARE(ctl({"limiter", "exempt", "account:1"}).status, 0);
        QCOMPARE(ctl({"limiter"}).row("exempt"), "exempt - account:1");
        QCOMPARE(ctl({"create"}, "a.org\nb.org\n").lines().size(), 2);

        QVERIFY(
            ctl({"limiter", "block", "account:1", "--for", "1h"}).out.startsWith("Blocked account:1 for 1h"));
        const CtlRun blocked = ctl({"create"}, "a.org\nb.org\n");
        QCOMPARE(blocked.status, 1);
        QVERIFY2(blocked.err.contains("blocked this caller until"), qPrintable(blocked.err));

        QCOMPARE(ctl({"limiter", "lift", "account:1"}).status, 0);
        QCOMPARE(ctl({"create", "example.org"}).status, 0);
    }

    void sqliteHasNoReplica() {
        const TestServer server;
        QVERIFY(Ctl(server)({"replication"}).row("Replicas").contains("SQLite is one file"));
    }

    void whatDoesNotExistIsNamed_data() {
        textTable({"command"}, {{"a node's report", "cache --node ghost"},
                                {"a node's cache", "cache flush --node ghost"},
                                {"a node", "node drain ghost"},
                                {"a replica", "replica take-out ghost"},
                                {"a caller", "limiter block ghost"}});
    }
    void whatDoesNotExistIsNamed() {
        QFETCH(QString, command);
        const TestServer server;
        const CtlRun run = Ctl(server)(command.split(u' '));
        QCOMPARE(run.status, 1);
        QVERIFY2(run.err.contains("ghost"), qPrintable(run.err));
    }

    void strictIsSetAndCleared() {
        const TestServer server;
        const Ctl ctl(server);
        ctl({"create", "example.org", "--alias", "sale", "--strict"});
        QCOMPARE(ctl({"show", "sale"}).row("Strict"), "Strict yes");
        QCOMPARE(ctl({"edit", "sale", "--title", "Sale", "--json"}).json()["strict"], true);
        QCOMPARE(ctl({"edit", "sale", "--no-strict", "--json"}).json()["strict"], false);
        QCOMPARE(ctl({"edit", "sale", "--strict", "--json"}).json()["strict"], true);
    }
};

QTEST_GUILESS_MAIN(CtlOpsTest)
#include "CtlOpsTest.moc"
