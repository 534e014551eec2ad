#include "tests/support/Answers.h"
#include "tests/support/Child.h"
#include "tests/support/Crowd.h"
#include "tests/support/Daemon.h"
#include "tests/support/Fixtures.h"

#include <QDir>
#include <QRegularExpression>
#include <QTcpServer>
#include <QTest>

#include <atomic>
#include <mutex>

using namespace waypost::test;

namespace {

// scripts/cluster, on a folder of its own.
class Cluster : public Api {
public:
    Cluster() {
        QFile::setPermissions(m_scratch.path(), QFile::permissions(m_scratch.path()) | QFile::ExeOther);
    }
    ~Cluster() { run({"down"}); }
    Q_DISABLE_COPY_MOVE(Cluster)

    [[nodiscard]] QString folder() const { return m_scratch.filePath("cluster"); }
    [[nodiscard]] const Headers& admin() const { return m_admin; }

    void launch(QProcess& process, const QStringList& arguments) const {
        process.setProcessChannelMode(QProcess::MergedChannels);
        tieToThisProcess(process);
        process.start(sourcePath("scripts/cluster"), arguments + QStringList{"--dir", folder()});
    }

    ToolRun run(const QStringList& arguments) const {
        QProcess process;
        launch(process, arguments);
        return {process.waitForFinished(120'000) ? process.exitCode() : -1, process.readAll()};
    }

    ToolRun up(const QStringList& options) {
        ToolRun started = run(QStringList{"up", "--programs", programPath({})} + options);
        static const QRegularExpression access(R"(Short links +\S+:(\d+)[\s\S]*Admin key +(\S+))");
        const auto found = access.match(QString::fromUtf8(started.output));
        setPort(found.captured(1).toUShort());
        m_admin = bearer(found.captured(2));
        return started;
    }

    // Those of PostgreSQL work in its folder, and the others name it or write their log there.
    [[nodiscard]] QStringList processes() const {
        QStringList found;
        for (const QString& pid : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs))
            for (const QString& link : QStringList{"/cwd", "/fd/2"})
                if (QFile::symLinkTarget("/proc/" + pid + link).startsWith(folder())) found << pid;
        found.removeDuplicates();
        return found;
    }

private:
    QTemporaryDir m_scratch;
    Headers m_admin;
};

} // namespace

class ClusterTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        QVERIFY(m_squatter.listen(QHostAddress::LocalHost));
        const ToolRun up = m_cluster.up({"--port", QString::number(m_squatter.serverPort()), "--set",
                                         "limits.create=off", "--set", "outbox.retry_base=200ms"});
        QVERIFY2(up.exitCode == 0, up.output.constData());
        QVERIFY(m_cluster.port() != m_squatter.serverPort());
    }

    // First, while no other mail is on its way.
    void theMailSinkFailsAndRecovers() {
        const auto create = [&](const QString& alias) {
            m_cluster.call("POST", "/urls", {{"long_url", "https://example.org/"}, {"custom_alias", alias}},
                           m_cluster.admin());
        };
        QCOMPARE(m_cluster.run({"fail-mail", "--for-good"}).exitCode, 0);
        create("rejected");
        QVERIFY(comesToReport("outbox?state=dead", "items.0.event", "link.created"));

        QCOMPARE(m_cluster.run({"fail-mail"}).exitCode, 0);
        QVERIFY(m_cluster.run({"status"}).output.contains("answering 451"));
        create("deferred");
        QVERIFY(comesToReport("outbox?state=retrying", "items.0.recipient", "admin@example.org"));
        QCOMPARE(m_cluster.run({"mail"}).output, "Mails received: 0\n");

        QCOMPARE(m_cluster.run({"recover-mail"}).exitCode, 0);
        QVERIFY(eventually([&] { return m_cluster.run({"mail", "--text"}).output.contains("/deferred"); }));
        QVERIFY(!m_cluster.run({"mail", "--text"}).output.contains("/rejected"));
    }

    void aRollingRestartFailsNoRequest() {
        QProcess overTls;
        m_cluster.launch(overTls, {"traffic"});
        QVERIFY(overTls.waitForReadyRead(60'000));

        std::atomic<int> rounds = 0;
        std::mutex mutex;
        QStringList failures;
        ToolRun restart;
        {
            const Crowd crowd(4, [&](int /*member*/) {
                const QString destination = "https://example.org/" + QString::number(++rounds);
                const Reply made =
                    m_cluster.call("POST", "/urls", {{"long_url", destination}}, m_cluster.admin());
                const QString seen =
                    outcome(made) + u' ' + landing(m_cluster.visit(made["short_code"].toString().toUtf8()));
                const std::scoped_lock lock(mutex);
                if (seen != "201 302 " + destination) failures << seen;
                return true;
            });
            restart = m_cluster.run({"rolling-restart"});
        }
        overTls.terminate();
        QVERIFY(overTls.waitForFinished(60'000));

        QVERIFY2(restart.exitCode == 0, restart.output.constData());
        QVERIFY2(failures.isEmpty(), qPrintable(failures.join(", ")));
        const QByteArray tally = overTls.readAll();
        QVERIFY2(overTls.exitCode() == 0 && tally.contains("× 302"), tally.constData());
        for (const QString& node : QStringList{"/node-1", "/node-2"})
            QCOMPARE(readFile(m_cluster.folder() + node + ".log").count("server.ready"), 2);
    }

    void aPausedReplicaFallsBehind() {
        QCOMPARE(m_cluster.run({"pause-replica"}).exitCode, 0);
        m_cluster.call("POST", "/urls", {{"long_url", "https://example.org/"}}, m_cluster.admin());
        QVERIFY(comesToReport("replication", "replicas.0.state", "lagging"));
        QCOMPARE(m_cluster.run({"resume-replica"}).exitCode, 0);
        QVERIFY(comesToReport("replication", "replicas.0.state", "in_use"));
    }

    void redisStopsAndComesBackAsRecommended() {
        QCOMPARE(m_cluster.run({"stop", "redis"}).exitCode, 0);
        QCOMPARE(m_cluster.run({"status"}).exitCode, 1);
        QVERIFY(comesToReport("replication", "redis.healthy", "false"));
        QCOMPARE(m_cluster.run({"start", "redis"}).exitCode, 0);
        QCOMPARE(m_cluster.run({"status"}).exitCode, 0);
        QVERIFY(comesToReport("cache", "redis.server.eviction_policy", "allkeys-lru"));
    }

    void downLeavesNothingAndSparesAStrangerWithARecordedNumber() {
        QCOMPARE(m_cluster.run({"stop", "redis"}).exitCode, 0);
        QProcess stranger;
        stranger.start("cat", QStringList());
        const QString record = m_cluster.folder() + "/redis.pid";
        const QByteArray recorded = readFile(record);
        writeFile(record, QByteArray::number(stranger.processId()) + recorded.mid(recorded.indexOf(' ')));

        QVERIFY(m_cluster.processes().size() >= 5);
        QCOMPARE(m_cluster.run({"down"}).exitCode, 0);
        QCOMPARE(m_cluster.processes(), QStringList());
        QVERIFY(!QFile::exists(m_cluster.folder()));
        stranger.closeWriteChannel();
        QVERIFY(stranger.waitForFinished() && stranger.exitStatus() == QProcess::NormalExit);
    }

    void aFailedStartLeavesNothing() {
        Cluster cluster;
        const ToolRun up = cluster.up({"--set", "cache.ttl=soon"});
        QCOMPARE(up.exitCode, 1);
        QVERIFY2(up.output.contains("node-1 did not start") && up.output.contains("cache.ttl"),
                 up.output.constData());
        QCOMPARE(cluster.processes(), QStringList());
        QVERIFY(!QFile::exists(cluster.folder()));
    }

    void aFolderOfOtherFilesIsLeftAlone() {
        Cluster cluster;
        QVERIFY(QDir().mkdir(cluster.folder(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner));
        writeFile(cluster.folder() + "/notes", "mine");
        QVERIFY(cluster.up({}).output.contains("holds other files"));
        cluster.run({"down"});
        QCOMPARE(readFile(cluster.folder() + "/notes"), "mine");
    }

private:
    [[nodiscard]] bool comesToReport(const QByteArray& report, const QString& field,
                                     const QString& value) const {
        return eventually([&] {
            return valuesOf(m_cluster.call("GET", "/ops/" + report, {}, m_cluster.admin()), field) == value;
        });
    }

    QTcpServer m_squatter;
    Cluster m_cluster;
};

QTEST_GUILESS_MAIN(ClusterTest)
#include "ClusterTest.moc"
