#include "tests/ctl/Ctl.h"

#include <QTcpServer>
#include <QTest>

#include <unistd.h>

using namespace waypost;
using namespace waypost::test;

class CtlAccessTest : public QObject {
    Q_OBJECT

private slots:
    void aKeyWorksFromAfarUntilItIsRevoked() {
        const TestServer server;
        const Ctl ctl(server);
        const QString key = ctl({"key", "create", "laptop"}).out.trimmed();
        const Ctl remote({{"WAYPOST_URL", server.url() + u'/'}, {"WAYPOST_KEY", key}});
        QCOMPARE(remote({"create", "example.org"}).status, 0);

        const CtlRun keys = ctl({"key", "list"});
        QVERIFY(!keys.out.contains(key));
        const QString id = keys.lines().filter("laptop").value(0).section(u' ', 0, 0);
        QCOMPARE(ctl({"key", "revoke", id}).status, 0);
        QCOMPARE(remote({"list", "--json"}).json()["status"], 401);
    }

    void theFlagBeatsTheEnvironment() {
        const TestServer flagged;
        const TestServer other;
        const Ctl ctl({{"WAYPOST_URL", other.url()}, {"WAYPOST_KEY", QLatin1String(Api::adminKey)}});
        QVERIFY(ctl({"create", "example.org", "--data-dir", flagged.dataDir()})
                    .out.startsWith(flagged.url() + u'/'));
    }

    void aKeyAloneIsUsedOnTheLocalServer() {
        const TestServer server;
        const Ctl ctl({{"WAYPOST_DATA_DIR", server.dataDir()}, {"WAYPOST_KEY", "wp_wrong"}});
        QCOMPARE(ctl({"list", "--json"}).json()["status"], 401);
    }

    void theLocalTokenNeverGoesToAnotherAddress() {
        const TestServer server;
        QTcpServer stranger;
        QVERIFY(stranger.listen(QHostAddress::LocalHost));
        const CtlRun run =
            Ctl({{"WAYPOST_DATA_DIR", server.dataDir()},
                 {"WAYPOST_URL", QString("http://127.0.0.1:%1").arg(stranger.serverPort())}})({"list"});
        QCOMPARE(run.status, 2);
        QVERIFY(run.err.contains("WAYPOST_KEY"));
        QVERIFY(!stranger.waitForNewConnection(0));
    }

    // On Linux, 0.0.0.0 is no loopback address and yet reaches this test's own server.
    void noKeyGoesOverPlainHttpBeyondLoopbackUnlessAllowed() {
        QTcpServer listener;
        QVERIFY(listener.listen(QHostAddress::LocalHost));
        Ctl::Variables variables{{"WAYPOST_URL", QString("HTTP://0.0.0.0:%1").arg(listener.serverPort())},
                                 {"WAYPOST_KEY", QLatin1String(Api::adminKey)},
                                 {"WAYPOST_ALLOW_HTTP", "0"}};
        for (const QString& command : QStringList{"list", "export", "backup"}) {
            const CtlRun run = Ctl(variables)({command});
            QCOMPARE(run.status, 2);
            QVERIFY2(run.err.contains("--allow-http"), qPrintable(run.err));
        }
        QVERIFY(!listener.waitForNewConnection(0));

        const TestServer server;
        variables["WAYPOST_URL"] = QString("http://0.0.0.0:%1").arg(server.port());
        QCOMPARE(Ctl(variables)({"list", "--allow-http"}).status, 0);
        variables["WAYPOST_ALLOW_HTTP"] = "1";
        QCOMPARE(Ctl(variables)({"list"}).status, 0);

        variables.remove("WAYPOST_ALLOW_HTTP");
        variables["WAYPOST_URL"] = QString("http://localhost:%1").arg(server.port());
        QCOMPARE(Ctl(variables)({"list"}).status, 0);
    }

    void aDeadServersTokenIsNotSent_data() {
        QTest::addColumn<qint64>("pid");
        QTest::newRow("its process is gone") << qint64{std::numeric_limits<int>::max()};
        QTest::newRow("another process has its number") << qint64{getppid()};
    }
    void aDeadServersTokenIsNotSent() {
        QFETCH(qint64, pid);
        TestServer server;
        api::LocalAccess leftBehind = server.localAccess();
        leftBehind.pid = pid;
        server.stop();
        QTcpServer stranger;
        QVERIFY(stranger.listen(QHostAddress::LocalHost));
        leftBehind.url = QString("http://127.0.0.1:%1").arg(stranger.serverPort());
        QVERIFY(leftBehind.write(server.dataDir()));

        const CtlRun run = Ctl(server)({"status"});
        QCOMPARE(run.status, 1);
        QVERIFY(run.err.contains("no longer running"));
        QVERIFY(!stranger.waitForNewConnection(0));
    }

    void withoutAServerItSaysWhereItLookedOnce() {
        TestServer server;
        server.stop();
        const CtlRun run = Ctl(server)({"revoke", "a", "b"});
        QCOMPARE(run.status, 1);
        QCOMPARE(run.err.count(server.dataDir()), 1);
    }
};

QTEST_GUILESS_MAIN(CtlAccessTest)
#include "CtlAccessTest.moc"
