#include "tests/ctl/Ctl.h"
#include "tests/support/Child.h"
#include "tests/support/Links.h"

#include <QTemporaryFile>
#include <QTest>

using namespace waypost;
using namespace waypost::test;

namespace {

QString codesIn(const CtlRun& list) {
    QStringList column;
    for (const QString& line : list.lines().mid(1)) column << line.section(u' ', 0, 0);
    return column.join(u' ');
}

Reply enter(const TestServer& server, const QByteArray& code, const QByteArray& password) {
    return submit(server, code, "password=" + password.toPercentEncoding());
}

void click(const TestServer& server, const QByteArray& code, int times) {
    for (int visit = 0; visit < times; ++visit)
        server.visit(
            code, {{"User-Agent", "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0"},
                   {"Referer", "https://news.example/story"}});
}

bool hasCounted(const TestServer& server, int clicks) {
    return eventually([&] { return server.call("GET", "/stats")["clicks"] == clicks; });
}

} // namespace

class CtlOptionsTest : public QObject {
    Q_OBJECT

private slots:
    void optionsAreSetShownAndCleared() {
        const TestServer server;
        const Ctl ctl(server);
        ctl({"create", "example.org", "-a", "a", "--tags", "spring, on paper", "--max-clicks", "3",
             "--forward-query", "--password"},
            "secret");
        const CtlRun shown = ctl({"show", "a"});
        QCOMPARE(shown.row("Tags"), "Tags spring,on paper");
        QCOMPARE(shown.row("Max clicks"), "Max clicks 3");
        QCOMPARE(shown.row("Password"), "Password yes");
        QCOMPARE(shown.row("Forward query"), "Forward query yes");
        const QString row = ctl({"list"}).row("a ");
        QVERIFY2(row.startsWith("a active,password 0/3") && row.endsWith("[spring,on paper]"),
                 qPrintable(row));

        ctl({"edit", "a", "--tags", "autumn", "--max-clicks", "5"});
        const Reply edited = server.call("GET", "/urls/a");
        QCOMPARE(edited["tags"], QJsonArray{"autumn"});
        QCOMPARE(edited["max_clicks"], 5);
        QCOMPARE(edited["has_password"], true);

        const CtlRun cleared = ctl(
            {"edit", "a", "--no-tags", "--no-max-clicks", "--no-password", "--no-forward-query", "--json"});
        QCOMPARE(cleared.json()["tags"], QJsonArray());
        QCOMPARE(cleared.json()["forward_query"], false);
        QCOMPARE(server.visit("a").status, 302);
    }

    void utmOptionsLeaveTheRestOfTheDestination() {
        const TestServer server;
        const Ctl ctl(server);
        ctl({"create", "example.org/?q=%2f#top", "-a", "a", "--utm-source", "news", "--utm-campaign", "a&b"});
        QCOMPARE(server.visit("a").location(),
                 "https://example.org/?q=%2f&utm_source=news&utm_campaign=a%26b#top");
        QCOMPARE(ctl({"edit", "a", "--utm-source", "mail"}).status, 0);
        QCOMPARE(server.visit("a").location(),
                 "https://example.org/?q=%2f&utm_campaign=a%26b&utm_source=mail#top");
        QVERIFY(ctl({"create", "--utm-medium", "print"}, "example.org/b\n")
                    .out.endsWith("/b?utm_medium=print\n"));
    }

    void aPasswordComesFromTheInputOrAFile() {
        const TestServer server;
        const Ctl ctl(server);
        QCOMPARE(ctl({"create", "example.org/", "-a", "a", "--password"}, " pässword \r\n").status, 0);
        QCOMPARE(enter(server, "a", " pässword ").location(), "https://example.org/");

        QTemporaryFile file;
        QVERIFY(file.open() && file.write("second\n") > 0 && file.flush());
        QCOMPARE(ctl({"edit", "a", "--password-file", file.fileName()}).status, 0);
        QCOMPARE(enter(server, "a", " pässword ").location(), "");
        QCOMPARE(enter(server, "a", "second").location(), "https://example.org/");

        const CtlRun many = ctl({"create", "--password-file", file.fileName(), "--json"}, "example.org/b\n");
        QCOMPARE(many.items().at(0)["link"]["has_password"], true);
        QVERIFY(ctl({"edit", "a", "--password"}, "caf\xe9").err.contains("UTF-8"));
        QVERIFY(ctl({"edit", "a", "--password"}, "two\nlines").err.contains("one line"));
    }

    void aTerminalAsksTwiceAndShowsNoPassword() {
        const TestServer server;
        const Ctl ctl(server);
        const QStringList create{"create", "example.org/", "-a", "a", "--password"};
        QCOMPARE(ctl.onTerminal(create, {{"password: ", "secret\n"}, {"again: ", "secert\n"}}).status, 2);
        const CtlRun interrupted = ctl.onTerminal(create, {{"password: ", "sec\x03"}});
        QCOMPARE(interrupted.status, -1);
        QVERIFY(interrupted.echoes);
        QCOMPARE(server.visit("a").status, 404);

        const CtlRun run = ctl.onTerminal(create, {{"password: ", "secret\n"}, {"again: ", "secret\n"}});
        QCOMPARE(run.status, 0);
        QVERIFY(run.echoes && !run.out.contains("secret"));
        QCOMPARE(enter(server, "a", "secret").status, 303);
    }

    void anothersProtectedLinkIsNotShownAsErased() {
        const TestServer server;
        server.shorten("https://example.org/marker", {{"custom_alias", "a"}, {"max_clicks", 1}});
        Ctl{server}({"account", "add", "Sales"});
        const Ctl member = Ctl::actingAs(server, "Sales");
        for (const CtlRun& run : {member({"show", "a"}), member({"list"})})
            QVERIFY2(run.out.contains("protected") && !run.out.contains("erased") &&
                         !run.out.contains("marker"),
                     qPrintable(run.out));
        QCOMPARE(member({"edit", "a", "--utm-source", "x", "--json"}).json()["status"], 403);
    }

    void listFiltersAndSorts() {
        const TestServer server;
        const Ctl ctl(server);
        ctl({"domain", "add", "go.example"});
        ctl({"create", "www.shop.example/", "-a", "a", "--tags", "spring"});
        ctl({"create", "example.org/shop.example", "-a", "b"});
        ctl({"create", "example.org/", "-a", "c", "--domain", "go.example"});
        QCOMPARE(codesIn(ctl({"list", "--tag", "spring"})), "a");
        QCOMPARE(codesIn(ctl({"list", "--host", "shop.example"})), "a");
        QCOMPARE(codesIn(ctl({"list", "--domain", "go.example"})), "c@go.example");
        QCOMPARE(ctl({"list", "--tag", "spring", "--urls"}).out, server.url() + "/a\n");
        QCOMPARE(ctl({"list", "--tag", "none"}).err, "No link matches.\n");

        click(server, "a", 1);
        click(server, "b", 2);
        QVERIFY(hasCounted(server, 3));
        QCOMPARE(codesIn(ctl({"list", "--sort", "clicks"})), "b a c@go.example");
    }

    void moreLinksThanABatchAreChangedTogether() {
        const TestServer server;
        const Ctl ctl(server);
        ctl({"create"}, QByteArray("example.org/\n").repeated(1001));
        const QStringList urls = ctl({"list", "--all", "--urls"}).lines();

        const CtlRun tagged = ctl(QStringList{"tag", "old,print", "no code", "missing"} + urls);
        QCOMPARE(tagged.status, 1);
        QCOMPARE(tagged.lines().size(), 1001);
        QVERIFY(tagged.lines().first().startsWith("Tagged " + urls.first() + ", confirmed"));
        QVERIFY(tagged.err.contains("no code") && tagged.err.contains("missing"));
        QCOMPARE(ctl(QStringList{"untag", "print"} + urls.mid(1)).status, 0);
        QCOMPARE(ctl({"tags"}).out, "LINKS  TAG\n1001   old\n1      print\n");

        QCOMPARE(ctl(QStringList{"revoke"} + urls).status, 0);
        QCOMPARE(ctl({"list", "-s", "active"}).out, "");
        QCOMPARE(ctl(QStringList{"restore"} + urls).status, 0);
        QCOMPARE(ctl({"list", "-s", "revoked"}).out, "");
    }

    void aShortUrlNamesTheLinkOnItsDomain_data() {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("path");
        QTest::newRow("a code alone") << "a" << "/default";
        QTest::newRow("the default domain") << "https://go.example/a" << "/default";
        QTest::newRow("the default domain by name") << "a@go.example" << "/default";
        QTest::newRow("another domain") << "https://xn--bcher-kva.example/a" << "/other";
        QTest::newRow("another spelling of it") << "BÜCHER.example.:8080/a" << "/other";
        QTest::newRow("its preview page") << "bücher.example/a+" << "/other";
        QTest::newRow("as a list shows it") << "a@xn--bcher-kva.example" << "/other";
        QTest::newRow("an unknown domain") << "a@unknown.example" << "";
        QTest::newRow("an empty domain") << "a@" << "";
    }
    void aShortUrlNamesTheLinkOnItsDomain() {
        QFETCH(QString, typed);
        QFETCH(QString, path);
        const TestServer server({"base_url=https://go.example"});
        const Ctl ctl(server);
        ctl({"domain", "add", "bücher.example"});
        ctl({"create", "example.org/default", "-a", "a"});
        ctl({"create", "example.org/other", "-a", "a", "--domain", "bücher.example"});
        for (const QString& command : QStringList{"show", "revoke"})
            QCOMPARE(QUrl(ctl({command, typed, "--json"}).json()["long_url"].toString()).path(), path);
    }

    void domainsAreAddedEditedAndRemoved() {
        const TestServer server;
        const Ctl ctl(server);
        const Headers onIt{{"Host", "go.example"}};
        QCOMPARE(ctl({"domain", "add", "GO.example", "--root-url", "example.org/home"}).out,
                 "Added go.example\n");
        QCOMPARE(server.visit("", onIt).location(), "https://example.org/home");

        ctl({"domain", "edit", "go.example", "--no-root-url", "--not-found-url", "example.org/lost"});
        QCOMPARE(server.visit("unknown", onIt).location(), "https://example.org/lost");
        QCOMPARE(ctl({"domain", "list"}).row("go.example"), "go.example no - https://example.org/lost");

        QCOMPARE(ctl({"domain", "remove", "go.example"}).status, 0);
        QCOMPARE(ctl({"domain", "list", "--json"}).items().size(), 1);
    }

    void blockingRevokesOnlyWhenToldTo() {
        const TestServer server;
        const Ctl ctl(server);
        server.shorten("https://www.bad.example/", {{"custom_alias", "a"}});
        server.shorten("https://notbad.example/bad.example", {{"custom_alias", "b"}});
        const QStringList block{"blocked", "add", "bad.example"};

        const CtlRun unasked = ctl(block, "y\n");
        QVERIFY2(unasked.row("a active").endsWith("www.bad.example/") && unasked.row("b ").isEmpty() &&
                     unasked.err.contains("--revoke"),
                 qPrintable(unasked.out + unasked.err));
        QCOMPARE(ctl({"create", "bad.example/new"}).status, 1);
        QCOMPARE(ctl.onTerminal(block, {{"Revoke 1 link? [y/N]", "\n"}}).status, 0);
        QCOMPARE(ctl.onTerminal(block + QStringList{"--keep"}).status, 0);
        QCOMPARE(server.visit("a").status, 302);

        QCOMPARE(ctl.onTerminal(block, {{"[y/N]", "y\n"}}).status, 0);
        QCOMPARE(server.visit("a").status, 410);
        QCOMPARE(server.visit("b").status, 302);
        QCOMPARE(ctl(block + QStringList{"--json"}).json()["links"], QJsonArray());

        QCOMPARE(ctl({"blocked", "add", "notbad.example", "--revoke"}).status, 0);
        QCOMPARE(server.visit("b").status, 410);
        QCOMPARE(ctl({"blocked", "remove", "bad.example"}).status, 0);
        QCOMPARE(ctl({"blocked", "list"}).out, "HOST\nnotbad.example\n");
    }

    void statsCoverALinkATagOrEverything() {
        const TestServer server;
        const Ctl ctl(server);
        server.shorten("https://example.org/", {{"custom_alias", "a"}});
        server.shorten("https://example.org/", {{"custom_alias", "b"}, {"tags", QJsonArray{"spring"}}});
        click(server, "a", 1);
        click(server, "b", 2);
        QVERIFY(hasCounted(server, 3));

        QCOMPARE(ctl({"stats", server.url() + "/a"}).row("Clicks"), "Clicks 1");
        QCOMPARE(ctl({"stats", "--tag", "spring"}).row("Clicks"), "Clicks 2");
        const CtlRun all = ctl({"stats"});
        QCOMPARE(all.lines().filter(QRegularExpression(R"(^\d{4}-\d\d-\d\d )")).size(), 30);
        QVERIFY(all.out.contains(QString(40, u'█') + u'\n'));
        QVERIFY2(all.out.contains("100.0%  news.example") && all.out.contains("100.0%  Firefox"),
                 qPrintable(all.out));

        QCOMPARE(ctl({"stats", "b", "--csv", "--by", "hour", "--time-zone", "UTC"}).out.toUtf8(),
                 server.call("GET", "/urls/b/stats?format=csv&interval=hour").body);
    }

    void statsAreInTheLocalTimeZone_data() {
        QTest::addColumn<QString>("zone");
        QTest::newRow("a name") << "Asia/Kolkata";
        QTest::newRow("a name after a colon") << ":Asia/Kolkata";
        QTest::newRow("a rule") << "IST-5:30";
    }
    void statsAreInTheLocalTimeZone() {
        QFETCH(QString, zone);
        const TestServer server;
        const Ctl ctl({{"WAYPOST_DATA_DIR", server.dataDir()}, {"TZ", zone}});
        const QJsonArray series =
            ctl({"stats", "--from", "2026-03-01", "--to", "2026-03-02", "--json"}).json()["series"].toArray();
        QCOMPARE(series.size(), 2);
        QCOMPARE(series.at(0)["start"], "2026-03-01T00:00:00+05:30");
    }
};

QTEST_GUILESS_MAIN(CtlOptionsTest)
#include "CtlOptionsTest.moc"
