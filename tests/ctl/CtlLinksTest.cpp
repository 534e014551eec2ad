#include "tests/ctl/Ctl.h"

#include <QTest>

using namespace waypost;
using namespace waypost::test;

class CtlLinksTest : public QObject {
    Q_OBJECT

private slots:
    void createPrintsTheShortUrlAloneAndAddsTheScheme() {
        const TestServer server;
        const Ctl ctl(server);
        const CtlRun run = ctl({"create", "example.org/a?b=c"});
        QCOMPARE(run.status, 0);
        QCOMPARE(run.err, "");
        const QString code = run.out.trimmed().section(u'/', -1);
        QCOMPARE(run.out, server.url() + u'/' + code + u'\n');
        QCOMPARE(server.visit(code.toUtf8()).location(), "https://example.org/a?b=c");
    }

    void createPassesOnEveryOption() {
        const TestServer server;
        const Ctl ctl(server);
        const QJsonObject link = ctl({"create", "example.org", "--alias", "café", "--title", "Menu",
                                      "--expires", "2999-01-01", "--redirect-status", "308", "--json"})
                                     .json();
        QCOMPARE(link["short_code"], "café");
        QCOMPARE(link["title"], "Menu");
        QCOMPARE(link["expires_at"], "2999-01-01T00:00:00Z");
        QCOMPARE(link["redirect_status"], 308);

        const QString plain = ctl({"create", "example.org/plain"}).out;
        QCOMPARE(ctl({"create", "example.org/plain", "--reuse"}).out, plain);
        QVERIFY(ctl({"create", "example.org/plain"}).out != plain);
    }

    void jsonIsTheApisOwnOnEitherSideOfTheCommand() {
        const TestServer server;
        const Ctl ctl(server);
        server.shorten("https://example.org/", {{"custom_alias", "docs"}});
        QCOMPARE(ctl({"--json", "show", "docs"}).json(), server.call("GET", "/urls/docs").json());
        QCOMPARE(ctl({"list", "--json"}).json(), server.call("GET", "/urls").json());
        QCOMPARE(ctl({"history", "--json", "docs"}).json(), server.call("GET", "/urls/docs/history").json());

        const CtlRun taken = ctl({"create", "example.org", "-a", "DOCS", "--json"});
        QCOMPARE(taken.status, 1);
        QCOMPARE(taken.json()["status"], 409);
        QVERIFY(taken.err.contains(taken.json()["detail"].toString()));
    }

    void aCodeMayBeAShortUrl_data() {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<bool>("found");
        QTest::newRow("a whole URL") << "https://go.example.org/caf%C3%A9" << true;
        QTest::newRow("no scheme") << "go.example.org:8080/café" << true;
        QTest::newRow("a base URL with a path") << "https://go.example.org/s/café/" << true;
        QTest::newRow("a host in capitals") << "https://GO.example.org/café" << true;
        QTest::newRow("the address in use") << "http://127.0.0.1/café" << true;
        QTest::newRow("another host") << "https://other.example/café" << false;
        QTest::newRow("a host that only starts so") << "go.example.org.other.example/café" << false;
        QTest::newRow("our host as a user's name") << "https://go.example.org@other.example/café" << false;
        QTest::newRow("no host") << "file:///tmp/café" << false;
        QTest::newRow("a query and a fragment") << "https://go.example.org/café?from=a/b#top" << true;
        QTest::newRow("the end of a sentence") << "https://go.example.org/café)." << true;
        QTest::newRow("a host is no code") << "https://café/" << false;
        QTest::newRow("nor is a step up the path") << ".." << false;
    }
    void aCodeMayBeAShortUrl() {
        QFETCH(QString, typed);
        QFETCH(bool, found);
        const TestServer server({"base_url=https://go.example.org"});
        const Ctl ctl(server);
        server.shorten("https://example.org/menu", {{"custom_alias", "café"}});
        const CtlRun run = ctl({"show", typed});
        QCOMPARE(run.status, found ? 0 : 1);
        QCOMPARE(run.out.contains("https://example.org/menu"), found);
    }

    void anotherHostsShortUrlChangesNothing_data() {
        QTest::addColumn<QString>("role");
        QTest::newRow("an admin") << "admin";
        QTest::newRow("a member, who can't see the overview") << "member";
    }
    void anotherHostsShortUrlChangesNothing() {
        QFETCH(QString, role);
        const TestServer server({"base_url=https://go.example.org"});
        Ctl{server}({"account", "add", "Sales", "--role", role});
        const Ctl ctl = Ctl::actingAs(server, "Sales");
        ctl({"create", "example.org/menu", "-a", "abc"});

        const QList<QStringList> commands{{"revoke", "--erase"},      {"revoke"},        {"restore"},
                                          {"edit", "--title", "New"}, {"history"},       {"show"},
                                          {"cache", "trace"},         {"cache", "evict"}};
        for (const QStringList& command : commands) {
            const CtlRun run = ctl(command + QStringList{"https://other.example/abc"});
            QCOMPARE(run.status, 1);
            QVERIFY2(run.err.contains("is on other.example, but this server's short links are on go.example"),
                     qPrintable(run.err));
        }
        QCOMPARE(server.call("GET", "/urls/abc")["version"], 1);

        QCOMPARE(ctl({"revoke", "--erase", "https://go.example.org/abc"}).status, 0);
        QCOMPARE(server.visit("abc").status, 410);
    }

    void editChangesOnlyWhatIsNamed() {
        const TestServer server;
        const Ctl ctl(server);
        server.shorten("https://example.org/old",
                       {{"custom_alias", "a"}, {"title", "Kept"}, {"expiry_date", "2999-01-01"}});
        QCOMPARE(ctl({"edit", "a", "--url", "example.org/new", "--no-expiry", "--if-version", "1"}).status,
                 0);
        const Reply link = server.call("GET", "/urls/a");
        QCOMPARE(link["long_url"], "https://example.org/new");
        QCOMPARE(link["title"], "Kept");
        QVERIFY(link["expires_at"].isNull());
        QVERIFY(ctl({"history", "a"}).out.contains("https://example.org/old -> https://example.org/new"));

        QCOMPARE(ctl({"edit", "a", "--no-title", "--if-version", "1", "--json"}).json()["status"], 412);
        QCOMPARE(ctl({"edit", "a", "--no-title"}).status, 0);
        QVERIFY(server.call("GET", "/urls/a")["title"].isNull());
    }

    void revokeGoesOnPastAnUnknownCode() {
        const TestServer server;
        const Ctl ctl(server);
        for (const QString& alias : QStringList{"a", "list"})
            server.shorten("https://example.org/", {{"custom_alias", alias}});
        // A code may be spelled like a command.
        const CtlRun run = ctl({"revoke", "a", "missing", "list"});
        QCOMPARE(run.status, 1);
        QCOMPARE(run.lines().size(), 2);
        QVERIFY(run.err.contains("missing"));
        QCOMPARE(server.visit("a").status, 410);
        QCOMPARE(server.visit("list").status, 410);

        QCOMPARE(ctl({"restore", "list", "a"}).status, 0);
        QCOMPARE(server.visit("list").status, 302);
        QCOMPARE(ctl({"revoke", "--erase", "a", "--json"}).json()["erased"], true);
        QCOMPARE(ctl({"restore", "a"}).status, 1);
    }

    void listSearchesFiltersAndPages() {
        const TestServer server;
        const Ctl ctl(server);
        for (const QString& alias : QStringList{"apple", "pear", "plum"})
            server.shorten("https://example.org/" + alias, {{"custom_alias", alias}});
        server.call("DELETE", "/urls/pear");
        const auto codes = [](const CtlRun& run) {
            QStringList column;
            for (const QString& line : run.lines().mid(1)) column << line.section(u' ', 0, 0);
            return column.join(u' ');
        };
        QCOMPARE(codes(ctl({"list"})), "plum pear apple");
        QCOMPARE(codes(ctl({"list", "apple"})), "apple");
        QCOMPARE(codes(ctl({"list", "--status", "revoked"})), "pear");
        QCOMPARE(ctl({"list", "quince"}).err, "No link matches.\n");

        const CtlRun first = ctl({"list", "-n", "2"});
        QCOMPARE(codes(first), "plum pear");
        QCOMPARE(codes(ctl({"list", first.err.trimmed().section(u' ', -1)})), "apple");
    }

    void columnsLineUpInAnyScript() {
        const TestServer server;
        const Ctl ctl(server);
        server.shorten("https://example.org/", {{"custom_alias", "東京タワー"}});
        const QStringList lines = ctl({"list"}).lines();
        QVERIFY(lines.value(0).startsWith("CODE        STATUS"));
        QVERIFY(lines.value(1).startsWith("東京タワー  active"));
    }

    void textCannotSteerTheTerminal() {
        const TestServer server;
        const Ctl ctl(server);
        const QString reversed = QChar(0x202e) + QString("gpj.exe");
        server.shorten("https://example.org/", {{"title", reversed}});
        QVERIFY(ctl({"list"}).out.contains(R"(\u202egpj.exe)"));
        QCOMPARE(ctl({"list", "--json"}).items().at(0)["title"], reversed);

        const CtlRun run = ctl({"show", "\x1b[2J\nforged"});
        QVERIFY(run.err.contains(R"(\u001b[2J\u000aforged)"));
    }
};

QTEST_GUILESS_MAIN(CtlLinksTest)
#include "CtlLinksTest.moc"
