#include "tests/support/Crowd.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Links.h"
#include "tests/support/Notices.h"
#include "tests/support/Stored.h"
#include "tests/support/TestServer.h"
#include "tests/system/Ledger.h"

#include <QTest>

using namespace waypost;
using namespace waypost::test;
using namespace std::chrono_literals;

namespace {

ToolRun maintain(const Daemon& daemon, const QStringList& arguments) {
    return runTool(programPath("waypostd"), arguments + QStringList{"--data-dir", daemon.dataDir()});
}

QString fileOf(const Daemon& daemon) {
    return daemon.dataDir() + "/waypost.db";
}

QStringList backupFiles(const QString& dataDir, const QString& pattern = "*") {
    QStringList paths;
    for (const QFileInfo& file : QDir(dataDir + "/backups").entryInfoList({pattern}, QDir::Files, QDir::Name))
        paths << file.filePath();
    return paths;
}

// Returns the new file's path.
QString backUp(const Daemon& daemon) {
    return daemon.dataDir() + "/backups/" + daemon.call("POST", "/ops/backups")["name"].toString();
}

QByteArray download(const Api& server, const QString& name) {
    QByteArray file;
    while (true) {
        const Reply piece = server.call("GET", "/ops/backups/" + name.toUtf8() +
                                                   "?offset=" + QByteArray::number(file.size()));
        if (piece.status != 200 || piece.body.isEmpty()) return file;
        file += piece.body;
    }
}

// What a Waypost of format 3 would have left: an admin with the test's key, and three links.
bool writeFormat3(const QString& database) {
    QByteArray script;
    for (const QFileInfo& file : QDir(sourcePath("server/storage/migrations")).entryInfoList({"00[123]-*"}))
        script += readFile(file.filePath());
    script += readFile(sourcePath("tests/system/format-3.sql"));
    const auto connection = connectTo(database, storage::Access::Write);
    if (!connection->beginMigration()) return false;
    for (const QString& statement : QString::fromUtf8(script).split(";\n", Qt::SkipEmptyParts))
        if (!connection->execute(statement.toStdString(), {})) return false;
    return connection->setSchemaVersion(3) && connection->commit();
}

} // namespace

// Backups, migrations, "waypostd restore" and "waypostd move".
class BackupTest : public QObject {
    Q_OBJECT

    Postgres m_postgres;

private slots:
    void aBackupTakenWhileWritingHoldsEveryLinkBeforeIt() {
        Daemon daemon;
        QVERIFY(daemon.start());
        Ledger before;
        for (int link = 0; link < 50; ++link) QVERIFY(before.create(daemon));
        Ledger during;
        QString backup;
        std::atomic<int> refused = 0;
        {
            const Crowd writers(4, [&](int /*member*/) {
                if (!during.create(daemon)) ++refused;
                return true;
            });
            QVERIFY(during.growsBy(20));
            backup = backUp(daemon);
            QVERIFY(during.growsBy(20));
        }
        QCOMPARE(refused.load(), 0);
        QCOMPARE(backupFiles(daemon.dataDir()), QStringList{backup});
        QVERIFY(!QFile::permissions(backup).testAnyFlags(QFile::ReadGroup | QFile::ReadOther));
        QVERIFY(stored(backup, "SELECT count(*) FROM links").toInt() >= 70);
        QCOMPARE(stored(backup, "SELECT count(*) FROM audit"), stored(backup, "SELECT count(*) FROM links"));

        Daemon elsewhere;
        QCOMPARE(maintain(elsewhere, {"restore", backup}).exitCode, 0);
        QVERIFY(elsewhere.start());
        QCOMPARE(before.firstLost(elsewhere), "");
    }

    void isDownloadedInPieces() {
        Daemon daemon;
        QVERIFY(daemon.start());
        QJsonArray items;
        for (int link = 0; link < 1000; ++link)
            items << QJsonObject{{"long_url", page(QString::number(link) + QString(8100, u'a'))}};
        QCOMPARE(importItems(daemon, items).status, 200);
        const QString backup = backUp(daemon);
        const QByteArray whole = readFile(backup);
        QVERIFY(whole.size() > 8 << 20);
        QVERIFY(download(daemon, QFileInfo(backup).fileName()) == whole);
        QCOMPARE(reported(daemon, "replication", "backup.last.kind backup.last.bytes backup.error"),
                 QString("manual %1 null").arg(whole.size()));
        QCOMPARE(outcome(daemon.call("GET", "/ops/backups/..%2Fwaypost.db")).left(3), "404");
    }

    void isMadeDailyAndOnlyTheNewestAreKept() {
        TestServer server({"backup.keep=2"});
        const auto backups = [&](const QString& field) {
            return eachItem(server.call("GET", "/ops/backups"), field);
        };
        const auto timeOf = [&](const QString& field) {
            return parseTime(reported(server, "replication", field)).value();
        };
        QCOMPARE(reported(server, "replication", "backup.last"), "null");
        QCOMPARE(server.call("POST", "/ops/backups").status, 201);
        writeFile(server.dataDir() + "/backups/my-own.db", "kept");
        QStringList names;
        for (int day = 0; day < 3; ++day) {
            const Time due = timeOf("backup.next_at");
            server.clock().step(24h);
            QVERIFY(eventually([&] { return timeOf("backup.last.created_at") >= due; }));
            QVERIFY(timeOf("backup.next_at") == timeOf("backup.last.created_at") + 24h);
            names.prepend(reported(server, "replication", "backup.last.name"));
        }
        COMPARE_SOON(backups("kind"), "scheduled scheduled manual");
        QVERIFY(backups("name").startsWith(names[0] + u' ' + names[1]));
        QCOMPARE(backupFiles(server.dataDir()).size(), 4);
    }

    void aFailedBackupIsReported() {
        const TestServer server({"backup.interval=off"});
        writeFile(server.dataDir() + "/backups", "in the way");
        QCOMPARE(outcome(server.call("POST", "/ops/backups")), "503 file_unwritable");
        QVERIFY(reported(server, "replication", "backup.error").contains("/backups"));
        QVERIFY(QFile::remove(server.dataDir() + "/backups"));
        QCOMPARE(server.call("POST", "/ops/backups").status, 201);
        QCOMPARE(reported(server, "replication", "backup.error backup.next_at"), "null null");
    }

    void anOlderDatabaseMigratesWhole_data() {
        textTable({"engine"}, {{"SQLite, after a backup", "sqlite"}, {"PostgreSQL", "postgresql"}});
    }
    void anOlderDatabaseMigratesWhole() {
        QFETCH(QString, engine);
        const QTemporaryDir folder;
        const bool onSqlite = engine == "sqlite";
        const QString database =
            onSqlite ? folder.filePath("waypost.db") : m_postgres.url(m_postgres.newDatabase());
        QVERIFY(writeFormat3(database));
        Daemon daemon(onSqlite ? QStringList() : QStringList{"database.url=" + database}, folder.path());
        QVERIFY2(daemon.start(), daemon.output().constData());

        QCOMPARE(eachItem(daemon.call("GET", "/urls?sort=clicks"), "short_code status clicks tags"),
                 "Sale active 7 [] off revoked 0 [] aB3dE6g active 0 []");
        QCOMPARE(eachItem(daemon.call("GET", "/urls?q=spring"), "title"), "Spring");
        QCOMPARE(eachItem(daemon.call("GET", "/urls/sale/history"), "action"), "link.created");
        QCOMPARE(landing(daemon.visit("SALE")), redirectTo("sale"));
        QCOMPARE(landing(daemon.visit("aB3dE6g")), redirectTo("plain"));
        QCOMPARE(landing(daemon.visit("off")), "410");
        COMPARE_SOON(eachItem(daemon.call("GET", "/urls"), "clicks"), "0 1 8");
        QCOMPARE(landing(daemon.visit(daemon.shorten(page("new")))), redirectTo("new"));
        if (!onSqlite) {
            QCOMPARE(outcome(daemon.call("POST", "/ops/backups")), "409 not_sqlite");
            return;
        }

        QCOMPARE(daemon.stop(), 0);
        QVERIFY(daemon.start());
        QCOMPARE(eachItem(daemon.call("GET", "/ops/backups"), "kind").remove("scheduled").trimmed(),
                 "migration");
        const QString backup = backupFiles(folder.path(), "migration-*").at(0);
        QCOMPARE(stored(backup, "SELECT user_version || ' ' || count(*) FROM links, pragma_user_version"),
                 "3 3");
        QCOMPARE(daemon.stop(), 0);
        QCOMPARE(maintain(daemon, {"restore", backup}).exitCode, 0);
        QVERIFY(daemon.start());
        QCOMPARE(daemon.clicks("sale"), 7);
    }

    void nothingMigratesWithoutItsBackup() {
        const QTemporaryDir folder;
        QVERIFY(writeFormat3(folder.filePath("waypost.db")));
        writeFile(folder.filePath("backups"), "in the way");
        Daemon daemon({}, folder.path());
        QVERIFY(!daemon.start());
        QVERIFY2(daemon.output().contains("No backup was made"), daemon.output().constData());
        QCOMPARE(stored(fileOf(daemon), "PRAGMA user_version"), "3");
    }

    void aRestoreReopensNothingAndFreesNoCode() {
        Daemon daemon;
        QVERIFY(daemon.start());
        for (const QString& code : QStringList{"edited", "revoked", "erased", "locked"})
            addAlias(daemon, code);
        addAlias(daemon, "once", {{"max_clicks", 1}});
        const Colleague stays = addColleague(daemon, "stays");
        const Colleague lostKey = addColleague(daemon, "lost");
        const Colleague left = addColleague(daemon, "left");
        const QString backup = backUp(daemon);
        const QByteArray original = readFile(backup);

        QCOMPARE(pointAt(daemon, "edited", "mistake"), "200 confirmed");
        QCOMPARE(revoke(daemon, "revoked"), "200 confirmed");
        QCOMPARE(revoke(daemon, "erased?erase=true"), "200 confirmed");
        QCOMPARE(daemon.call("PATCH", "/urls/locked", {{"password", "right"}}).status, 200);
        QCOMPARE(submit(daemon, "once").status, 303);
        QCOMPARE(daemon.call("DELETE", lostKey.path + "/keys/3").status, 200);
        QCOMPARE(daemon.call("DELETE", left.path).status, 200);
        QCOMPARE(daemon.call("POST", "/domains", {{"host", "go.example"}}).status, 201);
        addAlias(daemon, "later");
        addAlias(daemon, "edited", {{"domain", "go.example"}});
        const QByteArray generated = daemon.shorten(page("generated"));
        QCOMPARE(maintain(daemon, {"restore", backup}).exitCode, 1); // it is running
        // So that the latest changes are only in SQLite's log.
        daemon.kill();

        const ToolRun restore = maintain(daemon, {"restore", backup});
        QVERIFY2(restore.exitCode == 0, restore.output.constData());
        QVERIFY(readFile(backup) == original);
        const QString replaced = backupFiles(daemon.dataDir(), "replaced-*.db").at(0);
        QVERIFY(restore.output.contains(replaced.toUtf8()));
        QCOMPARE(stored(replaced, "SELECT destination FROM links WHERE code = 'later'"), page("later"));

        QVERIFY(daemon.start());
        QCOMPARE(landing(daemon.visit("edited")), redirectTo("edited"));
        for (const QByteArray& code : QByteArrayList{"revoked", "erased", "once", "later", generated})
            QCOMPARE(landing(daemon.visit(code)), "410");
        QCOMPARE(landing(daemon.visit("edited", {{"Host", "go.example"}})), "410");
        QCOMPARE(landing(daemon.visit("locked")), "200");
        QCOMPARE(submit(daemon, "locked", "password=right").status, 303);
        QCOMPARE(outcome(daemon.call("POST", "/urls", itemFor("LATER"))), "409 alias_taken custom_alias");
        QVERIFY(!runTool("cat", {fileOf(daemon)}).output.contains(page("erased").toUtf8()));
        QCOMPARE(daemon.call("GET", "/urls", {}, stays.key).status, 200);
        QCOMPARE(daemon.call("GET", "/urls", {}, lostKey.key).status, 401);
        QCOMPARE(daemon.call("GET", "/urls", {}, left.key).status, 401);
        QCOMPARE(landing(daemon.visit(daemon.shorten(page("new")))), redirectTo("new"));
    }

    void restoringTheWrongBackupCanBeUndone() {
        Daemon daemon;
        QVERIFY(daemon.start());
        const QString wrong = backUp(daemon);
        addAlias(daemon, "new");
        const QString right = backUp(daemon);
        QCOMPARE(daemon.stop(), 0);
        for (const QString& backup : {wrong, right})
            QCOMPARE(maintain(daemon, {"restore", backup}).exitCode, 0);
        QVERIFY(daemon.start());
        QCOMPARE(landing(daemon.visit("new")), redirectTo("new"));
    }

    void aDamagedDatabaseIsReplacedAndKept() {
        Daemon daemon;
        QVERIFY(daemon.start());
        addAlias(daemon, "sale");
        const QString backup = backUp(daemon);
        QCOMPARE(daemon.stop(), 0);
        const QByteArray damaged = readFile(fileOf(daemon)).replace(0, 8192, QByteArray(8192, 'x'));
        writeFile(fileOf(daemon), damaged);

        const ToolRun restore = maintain(daemon, {"restore", backup});
        QVERIFY2(restore.exitCode == 0 && restore.output.contains("revoked again"),
                 restore.output.constData());
        QVERIFY(readFile(backupFiles(daemon.dataDir(), "replaced-*.db").at(0)) == damaged);
        QVERIFY(daemon.start());
        QCOMPARE(landing(daemon.visit("sale")), redirectTo("sale"));
    }

    void aBadBackupChangesNothing() {
        Daemon daemon;
        QVERIFY(daemon.start());
        addAlias(daemon, "sale");
        const QString backup = backUp(daemon);
        QCOMPARE(daemon.stop(), 0);
        const QByteArray current = readFile(fileOf(daemon));
        const QByteArray sound = readFile(backup);
        constexpr int versionByte = 63; // the last of user_version, in SQLite's header
        const QTemporaryDir folder;
        const QString bad = folder.filePath("bad.db");
        QCOMPARE(maintain(daemon, {"restore", bad}).exitCode, 1);
        for (const QByteArray& content : QByteArrayList{{},
                                                        QByteArray(5000, 'x'),
                                                        sound.left(sound.size() / 2),
                                                        sound.chopped(40'960) + QByteArray(40'960, 'x'),
                                                        QByteArray(sound).replace(versionByte, 1, "c")}) {
            writeFile(bad, content);
            const ToolRun restore = maintain(daemon, {"restore", bad});
            QVERIFY2(restore.exitCode == 1 && restore.output.contains("bad.db"), restore.output.constData());
            QVERIFY(readFile(fileOf(daemon)) == current);
            QCOMPARE(backupFiles(daemon.dataDir()), QStringList{backup});
        }
    }

    void anInstallationMovesToPostgres() {
        const QString address = "base_url=https://short.example";
        Daemon before({address});
        QVERIFY(before.start());
        const Colleague member = addColleague(before, "member");
        QCOMPARE(before.call("POST", "/domains", {{"host", "go.example"}}).status, 201);
        QCOMPARE(before.call("POST", "/blocked-hosts", {{"host", "bad.example"}}).status, 201);
        // More than one page of the copy, and one block of the search index.
        for (int batch = 0; batch < 5; ++batch) {
            QJsonArray items;
            for (int link = 0; link < 1000; ++link)
                items << itemFor(QString("n%1-%2").arg(batch).arg(link), {{"tags", QJsonArray{"old"}}});
            QCOMPARE(importItems(before, items).status, 200);
        }
        Ledger ledger;
        for (int link = 0; link < 20; ++link) QVERIFY(ledger.create(before));
        addAlias(before, "locked",
                 {{"password", "right"}, {"domain", "go.example"}, {"title", "Cr\u00e8me"}});
        QCOMPARE(revoke(before, "n0-0"), "200 confirmed");
        QCOMPARE(before.visit("n0-1", {{"Referer", "https://news.example/"}}).status, 302);
        COMPARE_SOON(QString::number(before.clicks("n0-1")), "1");
        COMPARE_SOON(stored(fileOf(before), "SELECT count(*) FROM search_blocks"), "1");
        const auto shownBy = [](const Api& server) {
            QByteArrayList answers;
            for (const char* path : {"/urls?password_hashes=true", "/urls?sort=clicks", "/urls?q=n0-99",
                                     "/tags", "/stats?from=2027-01-01&to=2035-01-01", "/domains",
                                     "/blocked-hosts", "/accounts", "/audit"})
                answers << server.call("GET", path).body;
            return answers;
        };
        const QByteArrayList shown = shownBy(before);
        const QString target = "database.url=" + m_postgres.url(m_postgres.newDatabase());
        QCOMPARE(maintain(before, {"move", "--set", target}).exitCode, 1); // it is running
        QCOMPARE(before.stop(), 0);

        const ToolRun move = maintain(before, {"move", "--set", target});
        QVERIFY2(move.exitCode == 0 && move.output.contains("5021"), move.output.constData());
        QCOMPARE(stored(backupFiles(before.dataDir(), "moved-*.db").at(0), "SELECT count(*) FROM links"),
                 "5021");
        Daemon after({address, target}, before.dataDir());
        QVERIFY2(after.start(), after.output().constData());
        QCOMPARE(shownBy(after), shown);
        QCOMPARE(ledger.firstLost(after), "");
        QCOMPARE(submit(after, "locked", "password=right", {{"Host", "go.example"}}).status, 303);
        QCOMPARE(valuesOf(after.call("POST", "/urls", itemFor("new"), member.key), "owner"), "2");
        QCOMPARE(addColleague(after, "third").path, "/accounts/3");
        QVERIFY(ledger.create(after));
        QCOMPARE(ledger.firstLost(after), "");
        QCOMPARE(revoke(after, "n0-2"), "200 confirmed");
        QCOMPARE(after.stop(), 0);

        // Without database.url, it must not come up empty or with yesterday's links.
        QVERIFY(!before.start());
        QCOMPARE(maintain(before, {"restore", backupFiles(before.dataDir(), "moved-*.db").at(0)}).exitCode,
                 0);
        QVERIFY(before.start());
        QCOMPARE(landing(before.visit("n0-2")), redirectTo("n0-2"));
        Daemon another;
        QVERIFY(another.start());
        addAlias(another, "sale");
        QCOMPARE(another.stop(), 0);
        const ToolRun refused = maintain(another, {"move", "--set", target});
        QVERIFY2(refused.exitCode == 1 && refused.output.contains("already holds"),
                 refused.output.constData());
        QVERIFY(another.start());
        QCOMPARE(landing(another.visit("sale")), redirectTo("sale"));
    }
};

QTEST_GUILESS_MAIN(BackupTest)
#include "BackupTest.moc"
