#include "tests/ctl/Ctl.h"
#include "tests/support/Answers.h"
#include "tests/support/Daemon.h"
#include "tests/support/Postgres.h"
#include "tests/support/RedisServer.h"

#include <QTest>

using namespace waypost;
using namespace waypost::test;

// Two nodes on a primary, a replica and Redis. The later tests break parts of it.
class CtlFleetTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        QVERIFY2(m_east.start(), m_east.output().constData());
        QVERIFY2(m_west.start(), m_west.output().constData());
        QVERIFY(eventually([&] { return m_ctl({"cache"}).row("Nodes") == "Nodes east, west"; }));
    }

    void aReportIsOfTheFleetOrOfOneNode() {
        m_west.visit("missing");
        const auto misses = [&](const QStringList& scope) {
            return valuesOf(m_ctl(QStringList{"cache", "--json"} + scope).json(), "local.misses");
        };
        QVERIFY(eventually([&] { return misses({}) == "1"; }));
        QCOMPARE(misses({"--node", "west"}), "1");
        QCOMPARE(misses({"--node", "east"}), "0");
        QVERIFY(m_ctl({"status", "--node", "west"}).row("Node").startsWith("Node west, ready"));
    }

    void aFlushCanSpareTheOtherNodes() {
        const QByteArray code = m_east.shorten("https://example.org/");
        m_west.visit(code);
        QCOMPARE(m_ctl({"cache", "flush", "--node", "west"}).status, 0);
        const CtlRun trace = m_ctl({"cache", "trace", QString::fromUtf8(code)});
        QVERIFY2(trace.row("local active link").endsWith("yes east"), qPrintable(trace.out));
        QVERIFY2(trace.row("local nothing").endsWith("no west"), qPrintable(trace.out));
        QVERIFY2(trace.row("redis").startsWith("redis active link"), qPrintable(trace.out));
    }

    void aReplicaIsTakenOutAndPutBack() {
        const auto becomes = [&](const QString& state) {
            return eventually([&] { return m_ctl({"replication"}).row(m_replica.name()).endsWith(state); });
        };
        QCOMPARE(m_ctl({"replica", "take-out", m_replica.name()}).status, 0);
        QVERIFY(becomes("taken out"));
        QCOMPARE(m_ctl({"replica", "put-back", m_replica.name()}).status, 0);
        QVERIFY(becomes("in use"));
    }

    void aNodeIsDrainedAndResumed() {
        QVERIFY(
            m_ctl({"node", "drain", "west"}).out.startsWith("Drained west, confirmed on 2 of 2 nodes in "));
        QCOMPARE(m_west.visit("readyz").status, 503);
        QVERIFY(eventually(
            [&] { return m_ctl({"replication"}).row("west").contains("drained by an operator"); }));
        QCOMPARE(m_ctl({"node", "resume", "west"}).status, 0);
        QCOMPARE(m_west.visit("readyz").status, 200);
    }

    void aSilentNodeIsNamedUntilItIsForgotten() {
        const QString code = QString::fromUtf8(m_east.shorten("https://example.org/"));
        QCOMPARE(m_ctl({"node", "forget", "west"}).status, 1);
        m_west.kill();
        const CtlRun revoked = m_ctl({"revoke", code});
        QCOMPARE(revoked.status, 1);
        QVERIFY2(revoked.out.endsWith(code + ", not confirmed\n"), qPrintable(revoked.out));
        QVERIFY2(revoked.err.contains("have not confirmed it: west."), qPrintable(revoked.err));

        const auto saysSilent = [&](const QString& report, const QString& node) {
            return m_ctl({report, "--node", node}).err.contains("has been silent since");
        };
        for (const QString& report : QStringList{"cache", "outbox"}) {
            QVERIFY(eventually([&] { return saysSilent(report, "west"); }));
            QVERIFY(!saysSilent(report, "east"));
        }

        QVERIFY(eventually([&] { return m_ctl({"node", "forget", "west"}).status == 0; }));
        QVERIFY(m_ctl({"restore", code}).out.contains("confirmed on 1 of 1 node in "));
    }

    void aDeadRedisShows() {
        QCOMPARE(m_ctl({"limiter"}).row("Counted"), "Counted in Redis");
        m_redis.kill();
        QVERIFY(eventually([&] { return !m_ctl({"limiter"}).row("Degraded").isEmpty(); }));
        QVERIFY(eventually([&] { return m_ctl({"cache"}).row("Redis").endsWith("not answering"); }));
        QVERIFY(m_ctl({"replication"}).row("Redis").startsWith("Redis down: "));
    }

private:
    [[nodiscard]] QStringList settingsOf(const QString& node) const {
        return {"node.id=" + node, "database.url=" + m_primary.url(m_database),
                "database.replicas=" + m_replica.url(m_database), "redis.url=" + m_redis.url()};
    }

    Postgres m_primary;
    QString m_database = m_primary.newDatabase();
    Postgres m_replica{&m_primary};
    RedisServer m_redis;
    Daemon m_east{settingsOf("east")};
    Daemon m_west{settingsOf("west")};
    Ctl m_ctl{Ctl::Variables{{"WAYPOST_DATA_DIR", m_east.dataDir()}}};
};

QTEST_GUILESS_MAIN(CtlFleetTest)
#include "CtlFleetTest.moc"
