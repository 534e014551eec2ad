#include "server/api/BackupTypes.h"
#include "tests/ctl/Ctl.h"
#include "tests/support/Receiver.h"

#include <QDir>
#include <QTest>

#include <filesystem>

using namespace waypost;
using namespace waypost::test;

namespace {

struct Folder : QTemporaryDir {
    [[nodiscard]] QString with(const QString& name, const QByteArray& content) const {
        QFile file(filePath(name));
        if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size())
            qFatal("Can't write %s", qPrintable(name));
        return file.fileName();
    }
    [[nodiscard]] QStringList names() const { return QDir(path()).entryList(QDir::Files | QDir::Hidden); }
};

QByteArray contentOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

bool isPrivate(const QString& path) {
    using std::filesystem::perms;
    return std::filesystem::status(path.toStdString()).permissions() ==
           (perms::owner_read | perms::owner_write);
}

Ctl ctlFor(const Receiver& receiver) {
    return Ctl({{"WAYPOST_URL", receiver.url({})}, {"WAYPOST_KEY", "wp_any"}});
}

Reply backupOfSize(qint64 bytes) {
    return {.status = 201, .body = api::toJson(api::Backup{.name = "manual.db", .bytes = bytes})};
}

constexpr const char* withBadRow = "code,url,title\n"
                                   "a,https://example.org/a,First\n"
                                   "b,ftp://example.org/b,Second\n"
                                   "c,https://example.org/c,Third\n";

} // namespace

class CtlFilesTest : public QObject {
    Q_OBJECT

private slots:
    void aBackupLargerThanOnePieceRestores() {
        TestServer server;
        const Ctl ctl(server);
        const Folder folder;
        ctl({"create"}, QByteArray("example.org/" + QByteArray(8000, 'a') + '\n').repeated(1100));
        server.shorten("https://example.org/kept", {{"custom_alias", "kept"}});

        const QString path = folder.filePath("links.db");
        const QJsonObject backup = ctl({"backup", path, "--json"}).json();
        QVERIFY(backup["bytes"].toInteger() > api::Backup::pieceBytes);
        QVERIFY(contentOf(path) == contentOf(server.dataDir() + "/backups/" + backup["name"].toString()));
        QVERIFY(isPrivate(path));
        QCOMPARE(folder.names(), QStringList{"links.db"});

        server.shorten("https://example.org/later", {{"custom_alias", "later"}});
        server.stop();
        server.restore(contentOf(path));
        server.start();
        QCOMPARE(server.visit("kept").status, 302);
        QCOMPARE(server.visit("later").status, 404);
    }

    void backupsAreListedAndFetchedByName() {
        const TestServer server;
        const Ctl ctl(server);
        const Folder folder;
        QCOMPARE(ctl({"replication"}).row("Last backup"), "Last backup none");
        const QString name = ctl({"backup", "--json"}).json()["name"].toString();
        QVERIFY(ctl({"backups"}).lines().value(1).endsWith("  " + name));

        const CtlRun run = ctl.onTerminal({"backup", folder.filePath("old.db"), "--name", name});
        QVERIFY2(run.out.contains("] 100%") && run.out.contains("Saved " + name), qPrintable(run.out));
        QCOMPARE(ctl({"backup", folder.filePath("none.db"), "--name", "none"}).status, 1);
        QVERIFY(ctl({"backup", folder.filePath("no/folder.db")}).err.contains("No such file"));
        QCOMPARE(ctl({"backups", "--json"}).items().size(), 1);
        QCOMPARE(folder.names(), QStringList{"old.db"});
    }

    void aFileIsReplacedOnlyByForce_data() {
        QTest::addColumn<QStringList>("command");
        QTest::addColumn<QByteArray>("part");
        QTest::newRow("a backup") << QStringList{"backup"} << QByteArray("SQLite format 3");
        QTest::newRow("an export") << QStringList{"export"} << QByteArray("https://example.org/a");
        QTest::newRow("a QR code") << QStringList{"qr", "a", "--format", "svg"} << QByteArray("<svg");
    }
    void aFileIsReplacedOnlyByForce() {
        QFETCH(QStringList, command);
        QFETCH(QByteArray, part);
        const TestServer server;
        const Ctl ctl(server);
        server.shorten("https://example.org/a", {{"custom_alias", "a"}});
        const Folder folder;
        const QString path = folder.with("file", "precious");

        const CtlRun refused = ctl(command + QStringList{path});
        QCOMPARE(refused.status, 1);
        QVERIFY(refused.err.contains("--force"));
        QCOMPARE(contentOf(path), "precious");
        QCOMPARE(ctl(command + QStringList{folder.path(), "--force"}).status, 1);

        QCOMPARE(ctl(command + QStringList{path, "--force"}).status, 0);
        QVERIFY(contentOf(path).contains(part));
        QCOMPARE(folder.names(), QStringList{"file"});
    }

    void aBrokenDownloadLeavesTheOldFile_data() {
        QTest::addColumn<int>("status");
        QTest::newRow("the server hangs up") << 0;
        QTest::newRow("the last piece is short") << 200;
    }
    void aBrokenDownloadLeavesTheOldFile() {
        QFETCH(int, status);
        Receiver receiver;
        receiver.answerWith([status](const Receiver::Request& request) {
            if (request.target.endsWith("/backups")) return backupOfSize(api::Backup::pieceBytes + 10);
            return request.target.endsWith("offset=0")
                       ? Reply{.status = 200, .body = QByteArray(api::Backup::pieceBytes, 'x')}
                       : Reply{.status = status, .body = "short"};
        });
        const Folder folder;
        const QString path = folder.with("links.db", "precious");
        QCOMPARE(ctlFor(receiver)({"backup", path, "--force"}).status, 1);
        QVERIFY(receiver.count() >= 3);
        QCOMPARE(contentOf(path), "precious");
        QCOMPARE(folder.names(), QStringList{"links.db"});
    }

    void aFileThatAppearsDuringTheDownloadIsKept() {
        const Folder folder;
        Receiver receiver;
        receiver.answerWith([&folder](const Receiver::Request& request) {
            (void)folder.with("links.db", "precious");
            return request.target.endsWith("/backups") ? backupOfSize(3)
                                                       : Reply{.status = 200, .body = "new"};
        });
        QCOMPARE(ctlFor(receiver)({"backup", folder.filePath("links.db")}).status, 1);
        QCOMPARE(receiver.count(), 2);
        QCOMPARE(contentOf(folder.filePath("links.db")), "precious");
        QCOMPARE(folder.names(), QStringList{"links.db"});
    }

    void aQrCodeIsOfTheKindThatItsNameSays() {
        const TestServer server;
        const Ctl ctl(server);
        server.shorten("https://example.org/", {{"custom_alias", "a"}});
        const Folder folder;
        QCOMPARE(ctl({"qr", "a", folder.filePath("a.PNG"), "--size", "100"}).status, 0);
        QCOMPARE(contentOf(folder.filePath("a.PNG")),
                 server.call("GET", "/urls/a/qr?format=png&size=100").body);
        QCOMPARE(ctl({"qr", "a", "-"}).out.toUtf8(), server.call("GET", "/urls/a/qr").body);
        QCOMPARE(ctl({"qr", "missing", folder.filePath("b.svg")}).status, 1);
        QCOMPARE(folder.names(), QStringList{"a.PNG"});
    }

    void anImportGoesOnPastARefusedRow() {
        const TestServer server;
        const Ctl ctl(server);
        const Folder folder;
        const QString path = folder.with("links.csv", withBadRow);
        const CtlRun run = ctl({"import", path});
        QCOMPARE(run.status, 1);
        QCOMPARE(run.row("Created"), "Created 2");
        QVERIFY2(run.err.contains("line 3 (b): ") && run.err.contains("https://") && !run.err.contains(u'\r'),
                 qPrintable(run.err));
        QCOMPARE(server.visit("c").location(), "https://example.org/c");

        const QJsonObject again = ctl({"import", path, "--json"}).json();
        QCOMPARE(again["created"], 0);
        QCOMPARE(again["existing"], 2);
        QCOMPARE(again["refusals"][0]["line"], 3);
    }

    void aDryRunShowsTheColumnsAndChangesNothing() {
        const TestServer server;
        const Folder folder;
        const CtlRun run = Ctl(server)(
            {"import", "--column", "Title=tags", folder.with("links.csv", withBadRow), "--dry-run"});
        QCOMPARE(run.status, 1);
        QCOMPARE(run.row("Would create"), "Would create 2");
        QCOMPARE(run.row("3 "), "3 title tags First");
        QCOMPARE(server.visit("a").status, 404);
    }

    void anUnclearFileNamesTheOptionThatSettlesIt() {
        const TestServer server;
        const Ctl ctl(server);
        const Folder folder;
        QStringList command{"import",
                            folder.with("links.csv", "code,url,title,created\n"
                                                     "a,https://example.org/,Caf\xe9,01/02/2024 12:00\n")};
        QVERIFY(ctl(command).err.contains("--encoding"));
        command << "--encoding" << "windows-1252";
        QVERIFY(ctl(command).err.contains("--date-order"));
        command << "--date-order" << "day-first" << "--time-zone" << "Europe/Paris";
        QCOMPARE(ctl(command).status, 0);
        const Reply link = server.call("GET", "/urls/a");
        QCOMPARE(link["title"], "Café");
        QCOMPARE(link["created_at"], "2024-02-01T11:00:00Z");
    }

    void anExportImportsElsewhere_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<bool>("isJson");
        QTest::newRow("CSV") << "links.csv" << false;
        QTest::newRow("JSON Lines") << "links.jsonl" << true;
    }
    void anExportImportsElsewhere() {
        QFETCH(QString, name);
        QFETCH(bool, isJson);
        const TestServer from;
        const TestServer to;
        from.shorten("https://example.org/a", {{"custom_alias", "a"}, {"password", "secret"}});
        from.shorten("https://example.org/b", {{"custom_alias", "b"}});
        from.call("DELETE", "/urls/b");
        const Folder folder;
        const QString path = folder.filePath(name);

        QCOMPARE(Ctl(from)({"export", path}).out, "Exported 2 links to " + path + u'\n');
        QVERIFY(isPrivate(path));
        QCOMPARE(contentOf(path).startsWith('{'), isJson);
        const CtlRun run = Ctl(to).onTerminal({"import", path});
        QCOMPARE(run.status, 0);
        QVERIFY2(run.out.contains("100%  2 of 2 rows"), qPrintable(run.out));
        QCOMPARE(to.call("GET", "/urls/a")["has_password"], true);
        QCOMPARE(to.visit("b").status, 410);
    }

    void anExportIsFilteredAndSaysWhatItLacks() {
        const TestServer server;
        const Ctl ctl(server);
        server.shorten("https://example.org/a", {{"custom_alias", "a"}, {"tags", QJsonArray{"spring"}}});
        server.shorten("https://example.org/marker", {{"password", "secret"}});
        QCOMPARE(ctl({"export", "--tag", "spring", "--json"}).json()["short_code"], "a");

        ctl({"account", "add", "Sales"});
        const CtlRun run = Ctl::actingAs(server, "Sales")({"export"});
        QCOMPARE(run.lines().size(), 3);
        QVERIFY(!run.out.contains("marker"));
        QVERIFY2(run.err.contains("of 1 protected link"), qPrintable(run.err));
    }
};

QTEST_GUILESS_MAIN(CtlFilesTest)
#include "CtlFilesTest.moc"
