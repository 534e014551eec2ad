#include "tests/ctl/Ctl.h"

#include <QTest>

using namespace waypost;
using namespace waypost::test;

class CtlUsageTest : public QObject {
    Q_OBJECT

private slots:
    void wrongUsageNeedsNoServer_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("named");
        QTest::newRow("no command") << QStringList() << "waypostctl --help";
        QTest::newRow("a mistyped command") << QStringList{"craete"} << "craete";
        QTest::newRow("a mistyped option") << QStringList{"list", "--al"} << "--al";
        QTest::newRow("half a command") << QStringList{"key"} << "waypostctl key --help";
        QTest::newRow("no code") << QStringList{"revoke"} << "CODE";
        QTest::newRow("an empty URL") << QStringList{"create", ""} << "Give a URL";
        QTest::newRow("no URL on the input") << QStringList{"create"} << "No URL";
        QTest::newRow("a file for a URL")
            << QStringList{"create", WAYPOST_SOURCE_DIR "/CMakeLists.txt"} << "create <";
        QTest::newRow("one alias for many links") << QStringList{"create", "-a", "x"} << "--alias";
        QTest::newRow("an edit of nothing") << QStringList{"edit", "x"} << "what to change";
        QTest::newRow("set and cleared") << QStringList{"edit", "x", "-t", "y", "--no-title"} << "not both";
        QTest::newRow("an unknown status") << QStringList{"list", "-s", "dead"} << "revoked";
        QTest::newRow("too long a page") << QStringList{"list", "-n", "1001"} << "1000";
        QTest::newRow("strict and not") << QStringList{"edit", "x", "--strict", "--no-strict"} << "not both";
        QTest::newRow("a mistyped action") << QStringList{"cache", "flsh"} << "flsh";
        QTest::newRow("a report's option before an action")
            << QStringList{"cache", "--node", "a", "flush"} << "--node";
        QTest::newRow("a report's option after an action")
            << QStringList{"cache", "evict", "x", "--node", "a"} << "--node";
        QTest::newRow("an empty node") << QStringList{"limiter", "--node", ""} << "--node";
        QTest::newRow("an unknown policy")
            << QStringList{"limiter", "reset", "::1", "--policy", "x"} << "miss";
        QTest::newRow("an empty account") << QStringList{"key", "create", "--account", ""} << "ID or name";
        QTest::newRow("an empty code") << QStringList{"show", ""} << "CODE: must not be empty";
        QTest::newRow("an empty row among others") << QStringList{"outbox", "retry", "a", ""} << "ID: must";
        QTest::newRow("an unknown role") << QStringList{"account", "add", "x", "--role", "boss"} << "viewer";
        QTest::newRow("no mail choice") << QStringList{"account", "mail"} << "--expiry";
        QTest::newRow("an unknown event")
            << QStringList{"webhook", "edit", "1", "--events", "link"} << "link.created";
        QTest::newRow("a word for a webhook") << QStringList{"webhook", "remove", "mail"} << "webhook list";
        QTest::newRow("a password as a value")
            << QStringList{"create", "a.org", "--password=0"} << "password";
        QTest::newRow("a password as an argument") << QStringList{"edit", "x", "--password", "y"} << "expect";
        QTest::newRow("a password for a URL") << QStringList{"create", "--password", "y"} << "takes no value";
        QTest::newRow("no password on the input") << QStringList{"create", "a.org", "--password"} << "empty";
        QTest::newRow("one input for URLs and a password")
            << QStringList{"create", "--password"} << "--password-file";
        QTest::newRow("a blank filter") << QStringList{"list", "--tag", " "} << "--tag: must not be empty";
        QTest::newRow("a search and a host") << QStringList{"list", "x", "--host", "a.org"} << "not both";
        QTest::newRow("an empty tag") << QStringList{"tag", "a,,b", "x"} << "A tag has";
        QTest::newRow("statistics of an empty code") << QStringList{"stats", ""} << "must not be empty";
        QTest::newRow("statistics of a link and a tag")
            << QStringList{"stats", "x", "--tag", "y"} << "not both";
        QTest::newRow("an unknown kind of image") << QStringList{"qr", "x", "x.gif"} << ".png";
        QTest::newRow("no change to a domain") << QStringList{"domain", "edit", "a.org"} << "what to change";
        QTest::newRow("a guess at listing backups") << QStringList{"backup", "list"} << "waypostctl backups";
        QTest::newRow("an unknown field") << QStringList{"import", "--column", "A=url", "f"} << "long_url";
        QTest::newRow("a span without a unit") << QStringList{"status", "--span", "5"} << "--span";
    }
    void wrongUsageNeedsNoServer() {
        QFETCH(QStringList, arguments);
        QFETCH(QString, named);
        const CtlRun run = m_ctl(arguments);
        QCOMPARE(run.status, 2);
        QCOMPARE(run.out, "");
        QVERIFY2(run.err.contains(named), qPrintable(run.err));
    }

    void helpIsNoFailure() {
        const CtlRun run = m_ctl({"edit", "--help"});
        QCOMPARE(run.status, 0);
        QVERIFY(run.out.contains("--no-expiry"));
    }

private:
    Ctl m_ctl{Ctl::Variables()};
};

QTEST_GUILESS_MAIN(CtlUsageTest)
#include "CtlUsageTest.moc"
