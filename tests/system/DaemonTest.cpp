#include "tests/support/Daemon.h"

#include "tests/support/Answers.h"
#include "tests/support/Crowd.h"
#include "tests/support/Fixtures.h"

#include <QDir>
#include <QJsonDocument>
#include <QTest>

#include <sqlite3.h>
#include <unistd.h>

#include <csignal>
#include <deque>

using namespace waypost::test;

namespace {

constexpr int patience = 30'000;

// A daemon that can't start must exit with 1 and say one line.
void expectRefusal(Daemon& daemon, const QString& pattern, const QStringList& wrapper = {}) {
    QVERIFY(!daemon.start(wrapper));
    const QByteArray output = daemon.output();
    QVERIFY2(output.count('\n') == 1 && QString::fromUtf8(output).contains(QRegularExpression(pattern)),
             output.constData());
    QCOMPARE(daemon.waitForExit(), 1);
}

// To the process, a file that may not grow is a full disk.
bool limitFileSize(const Daemon& daemon, const QString& bytes) {
    return runTool("prlimit", {"--pid", QString::number(daemon.pid()), "--fsize=" + bytes + u':'}).exitCode ==
           0;
}

bool runSql(const QString& path, const char* statement) {
    sqlite3* database = nullptr;
    const bool done = sqlite3_open(qUtf8Printable(path), &database) == SQLITE_OK &&
                      sqlite3_exec(database, statement, nullptr, nullptr, nullptr) == SQLITE_OK;
    return sqlite3_close(database) == SQLITE_OK && done;
}

} // namespace

class DaemonTest : public QObject {
    Q_OBJECT

private slots:
    void aKillLosesNoAcknowledgedLink() {
        Daemon daemon;
        std::mutex mutex;
        QMultiMap<QByteArray, QByteArray> acknowledged;
        std::atomic<int> attempts = 0;
        const auto create = [&](int /*member*/) {
            const QString destination = "https://example.org/" + QString::number(++attempts);
            const Reply reply = daemon.call("POST", "/urls", {{"long_url", destination}});
            if (reply.status != 201) return false;
            const std::scoped_lock lock(mutex);
            acknowledged.insert(reply["short_code"].toString().toUtf8(), destination.toUtf8());
            return true;
        };
        for (int kills = 1; kills <= 5; ++kills) {
            QVERIFY(daemon.start());
            const Crowd crowd(16, create);
            const int enough = attempts + 300;
            QTRY_VERIFY_WITH_TIMEOUT(attempts > enough, patience);
            daemon.kill();
        }

        QVERIFY(daemon.start());
        QVERIFY(acknowledged.size() > 1000);
        HttpConnection visitor(daemon.port());
        for (const auto& [code, destination] : acknowledged.asKeyValueRange())
            QCOMPARE(visitor.request("GET", '/' + code).location(), destination);
    }

    void sigtermFinishesARequestThatHasBegun() {
        Daemon daemon;
        QVERIFY(daemon.start());
        const QByteArray body =
            QJsonDocument(QJsonObject{{"long_url", "https://example.org/"}, {"custom_alias", "last"}})
                .toJson();
        Headers headers = bearer(QString::fromLatin1(Api::adminKey));
        headers.insert("Expect", "100-continue");
        HttpConnection busy(daemon.port());
        HttpConnection idle(daemon.port());
        QCOMPARE(idle.request("GET", "/readyz").status, 200);
        busy.send(requestBytes("POST", "/api/v1/urls", headers, body).chopped(body.size()));
        QCOMPARE(busy.receive().status, 100);
        const QJsonObject local = jsonObject(QString::fromUtf8(readFile(daemon.dataDir() + "/local.json")));

        daemon.signal(SIGTERM);
        QVERIFY(idle.closes());
        QCOMPARE(HttpConnection(QUrl(local["url"].toString()).port()).request("GET", "/readyz").status, 503);
        busy.send(body);
        const Reply reply = busy.receive();
        QCOMPARE(reply.status, 201);
        QCOMPARE(reply.headers["connection"], "close");
        QCOMPARE(daemon.waitForExit(), 0);
        QVERIFY(daemon.start());
        QCOMPARE(daemon.visit("last").status, 302);
    }

    void sigtermLosesNoClick() {
        Daemon daemon;
        QVERIFY(daemon.start());
        const QByteArray code = daemon.shorten("https://example.org/");
        std::atomic<qint64> redirects = 0;
        Crowd crowd(8, [&](int /*member*/) {
            HttpConnection connection(daemon.port());
            while (redirects < 1'000'000 && connection.request("GET", '/' + code).status == 302) ++redirects;
            return false;
        });
        QTRY_VERIFY_WITH_TIMEOUT(redirects > 5000, patience);
        QCOMPARE(daemon.stop(), 0);
        crowd.wait();
        QVERIFY(daemon.start());
        QCOMPARE(daemon.clicks(code), redirects.load());
    }

    void theLogIsJsonLinesWithoutSecrets() {
        Daemon daemon({"log.level=debug"});
        QVERIFY(daemon.start());
        const QByteArray code = daemon.shorten("https://example.org/secret?secret", {{"title", "secret"}});
        QCOMPARE(HttpConnection(daemon.port(), "127.0.0.77").request("GET", '/' + code + "?secret").status,
                 302);
        QCOMPARE(daemon.call("PATCH", "/urls/" + code, {{"long_url", "https://example.org/secret2"}}).status,
                 200);
        QCOMPARE(daemon.call("POST", "/urls", {{"long_url", "ftp://example.org/secret"}}).status, 400);
        QCOMPARE(daemon.call("GET", "/urls?q=secret").status, 200);
        QCOMPARE(daemon.call("GET", "/urls", {}, bearer("secret")).status, 401);
        QCOMPARE(daemon.visit("secret secret").status, 400);
        QCOMPARE(daemon.visit("secret/%FF/secret").status, 404);
        QCOMPARE(daemon.stop(), 0);

        const QByteArray log = daemon.output();
        for (const QByteArray& line : log.trimmed().split('\n')) {
            const QJsonObject entry = QJsonDocument::fromJson(line).object();
            QVERIFY2(entry.contains("at") && entry.contains("level") && entry.contains("event"),
                     line.constData());
        }
        for (const char* event : {"server.ready", "api.answered", "link.updated", "server.draining"})
            QVERIFY2(log.contains(event), event);
        for (const char* secret : {"secret", "127.0.0.77", Api::adminKey})
            QVERIFY2(!log.contains(secret), secret);
    }

    void aBadSettingIsNamed() {
        Daemon daemon({"cache.ttl=soon"});
        expectRefusal(daemon, "cache.ttl.*soon");
        QVERIFY(!QFile::exists(daemon.dataDir()));
    }

    void aPortInUseIsNamed() {
        Daemon first;
        QVERIFY(first.start());
        const QString address = "127.0.0.1:" + QString::number(first.port());
        Daemon second({"listen=" + address});
        expectRefusal(second, address + ".*in use");
    }

    void aLockedFolderIsLeftToItsServer() {
        Daemon first;
        QVERIFY(first.start());
        const QByteArray local = readFile(first.dataDir() + "/local.json");
        Daemon second({}, first.dataDir());
        expectRefusal(second, first.dataDir() + " is locked");
        QCOMPARE(readFile(first.dataDir() + "/local.json"), local);
        QCOMPARE(first.visit(first.shorten("https://example.org/")).status, 302);
    }

    void anUnwritableFolderIsNamed_data() {
        textTable({"folder", "cause"}, {{"read-only", "", "Permission denied"},
                                        {"in a read-only one", "/data", "Permission denied"},
                                        {"a file", "/file", "(Not a directory|File exists)"}});
    }
    void anUnwritableFolderIsNamed() {
        QFETCH(QString, folder);
        QFETCH(QString, cause);
        const QTemporaryDir parent;
        writeFile(parent.filePath("file"), {});
        QVERIFY(QFile::setPermissions(parent.path(), QFile::ReadOwner | QFile::ExeOwner));
        // Root may write anywhere, unless it gives that up.
        const QStringList heedingPermissions{"setpriv", "--bounding-set=-dac_override",
                                             "--inh-caps=-dac_override"};
        Daemon daemon({}, parent.path() + folder);
        expectRefusal(daemon, "Can't write.*" + daemon.dataDir() + ": " + cause,
                      geteuid() == 0 ? heedingPermissions : QStringList());
        QVERIFY(QFile::setPermissions(parent.path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner));
    }

    void aFullDiskStopsTheFirstStart() {
        Daemon daemon;
        expectRefusal(daemon, "disk.*is full", {"prlimit", "--fsize=40000"});
        QVERIFY(daemon.start());
        QCOMPARE(daemon.visit(daemon.shorten("https://example.org/")).status, 302);
    }

    void aFullDiskRefusesWritesAndRecovers() {
        Daemon daemon;
        QVERIFY(daemon.start());
        const QByteArray code = daemon.shorten("https://example.org/kept");
        const QJsonObject refused{{"long_url", "https://example.org/"}, {"custom_alias", "refused"}};
        const auto alerts = [&] { return valuesOf(daemon.call("GET", "/ops/overview"), "alerts.0.kind"); };

        QVERIFY(limitFileSize(daemon, "40000"));
        for (const Reply& reply :
             {daemon.call("POST", "/urls", refused), daemon.call("DELETE", "/urls/" + code)}) {
            QCOMPARE(outcome(reply), "503 disk_full");
            QVERIFY(reply.headers.contains("retry-after"));
        }
        QCOMPARE(alerts(), "disk_full");
        QCOMPARE(landing(daemon.visit(code)), "302 https://example.org/kept");
        QCOMPARE(daemon.visit("refused").status, 404);
        QCOMPARE(daemon.visit("readyz").status, 200);
        QTRY_COMPARE_WITH_TIMEOUT(metricValue(daemon, "waypost_clicks_total"), 1, patience);

        QVERIFY(limitFileSize(daemon, "unlimited"));
        QTRY_COMPARE_WITH_TIMEOUT(alerts(), "missing", patience);
        QTRY_COMPARE_WITH_TIMEOUT(daemon.clicks(code), 1, patience);
        QCOMPARE(daemon.call("POST", "/urls", refused).status, 201);
        QCOMPARE(daemon.output().count("is full"), 1);

        daemon.kill();
        QVERIFY(daemon.start());
        QCOMPARE(eachItem(daemon.call("GET", "/urls"), "status clicks"), "active 0 active 1");
    }

    void aNewerDatabaseIsRefusedUntouched() {
        Daemon daemon;
        QVERIFY(daemon.start());
        QCOMPARE(daemon.stop(), 0);
        const QString database = daemon.dataDir() + "/waypost.db";
        QVERIFY(runSql(database, "PRAGMA user_version = 9999"));
        const QByteArray before = readFile(database);
        expectRefusal(daemon, "newer Waypost.*9999");
        QVERIFY(readFile(database) == before);
        QCOMPARE(QFileInfo(database + "-wal").size(), 0);
    }

    void aServerThatHadLinksRefusesAnotherDatabase() {
        Daemon daemon;
        QVERIFY(daemon.start());
        const QByteArray code = daemon.shorten("https://example.org/");
        QCOMPARE(daemon.stop(), 0);
        const QString database = daemon.dataDir() + "/waypost.db";
        QVERIFY(QFile::rename(database, database + ".away"));
        expectRefusal(daemon, "links were in the database .* is empty.*delete .*database.id");

        QVERIFY(QFile::remove(daemon.dataDir() + "/database.id"));
        QVERIFY(daemon.start());
        QCOMPARE(daemon.visit(code).status, 404);
    }

    void aUsageErrorRepeatsNoPassword() {
        const ToolRun run =
            runTool(programPath("waypostd"), {"database.url=postgresql://me:s3cret@db/links"});
        QCOMPARE(run.exitCode, 2);
        QVERIFY2(run.output.contains("://***db/links"), run.output.constData());
    }

    void aFileThatIsNoDatabaseIsRefusedUntouched() {
        const QTemporaryDir folder;
        const QByteArray notes = QByteArray("Somebody's notes.\n").repeated(500);
        writeFile(folder.filePath("waypost.db"), notes);
        Daemon daemon({}, folder.path());
        expectRefusal(daemon, "waypost.db.*not a database");
        QVERIFY(readFile(folder.filePath("waypost.db")) == notes);
    }

    void atTheCapTheLongestIdleConnectionMakesRoom() {
        constexpr int descriptors = 200;
        constexpr int callers = 500;
        Daemon daemon;
        QVERIFY(daemon.start({"prlimit", "--nofile=" + QString::number(descriptors)}));
        HttpConnection busy(daemon.port());
        std::deque<HttpConnection> idle;
        for (int i = 0; i < callers; ++i) {
            QCOMPARE(idle.emplace_back(daemon.port()).request("GET", "/healthz").status, 200);
            QCOMPARE(busy.request("GET", "/healthz").status, 200);
        }
        QCOMPARE(idle.back().request("GET", "/healthz").status, 200);
        QVERIFY(metricValue(daemon, "waypost_connections") < descriptors);
        QVERIFY(metricValue(daemon, "waypost_connections_evicted_total") > callers - descriptors);
        // The database can still open its files.
        QCOMPARE(daemon.visit(daemon.shorten("https://example.org/")).status, 302);
        QCOMPARE(daemon.call("GET", "/urls").status, 200);
    }
};

QTEST_GUILESS_MAIN(DaemonTest)
#include "DaemonTest.moc"
