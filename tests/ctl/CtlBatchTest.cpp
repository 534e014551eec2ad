#include "tests/ctl/Ctl.h"
#include "tests/support/Fixtures.h"

#include <QStringEncoder>
#include <QTest>

using namespace waypost;
using namespace waypost::test;

class CtlBatchTest : public QObject {
    Q_OBJECT

private slots:
    void readsAFileHoweverItWasSaved_data() {
        QTest::addColumn<QByteArray>("file");
        const QString text = "example.org/a,b\r\nhttps://example.org/é\r\n";
        const auto withMark = [&](QStringConverter::Encoding encoding) -> QByteArray {
            return QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(text);
        };
        QTest::newRow("no last line end") << QByteArray("example.org/a,b\nexample.org/é");
        QTest::newRow("CRLF") << text.toUtf8();
        QTest::newRow("CR") << text.toUtf8().replace("\n", "");
        QTest::newRow("UTF-8 with a mark") << withMark(QStringConverter::Utf8);
        QTest::newRow("UTF-16, as PowerShell writes") << withMark(QStringConverter::Utf16LE);
        QTest::newRow("blank lines and padding")
            << QByteArray("\n example.org/a,b\t\n \n\nexample.org/é \n\n");
        QTest::newRow("a spreadsheet's quotes") << QByteArray("\"example.org/a,b\"\nexample.org/é\n");
    }
    void readsAFileHoweverItWasSaved() {
        QFETCH(QByteArray, file);
        const TestServer server;
        const Ctl ctl(server);
        const CtlRun run = ctl({"create"}, file);
        QCOMPARE(run.err, "");
        QCOMPARE(run.status, 0);
        QStringList destinations;
        for (const QString& line : run.lines()) destinations << line.section(u' ', -1);
        QCOMPARE(destinations, QStringList({"https://example.org/a,b", "https://example.org/%C3%A9"}));
    }

    void aLimitIsWaitedOut_data() {
        textTable({"algorithm"},
                  {{"tokens trickle back", "token_bucket"}, {"a window ends", "fixed_window"}});
    }
    void aLimitIsWaitedOut() {
        QFETCH(QString, algorithm);
        const TestServer server({"limits.create=5/2s", "limits.algorithm=" + algorithm});
        QStringList urls;
        for (int number = 0; number < 12; ++number) urls << "https://example.org/" + QString::number(number);
        const CtlRun run = Ctl(server)({"create", "--json"}, urls.join(u'\n').toUtf8());
        QCOMPARE(run.status, 0);
        QCOMPARE(run.err.count("Waiting for the rate limit"), 1);
        QStringList made;
        for (const QJsonValue item : run.items()) made << item["link"]["long_url"].toString();
        QCOMPARE(made, urls);
        QCOMPARE(server.call("GET", "/urls")["items"].toArray().size(), urls.size());
    }

    void aTableMakesNoLinks_data() {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<int>("links");
        QTest::newRow("a second column") << QByteArray("url,title\na.org/x,One\n\"a.org/y,z\",Two\n") << 0;
        QTest::newRow("an empty column") << QByteArray("a.org/x;\r\n\r\na.org/y;\r\n") << 0;
        QTest::newRow("quoted commas are no columns") << QByteArray("\"a.org/1,2\"\n\"a.org/3,4\"\n") << 2;
        QTest::newRow("one line is no table") << QByteArray("a.org/1,2\n") << 1;
    }
    void aTableMakesNoLinks() {
        QFETCH(QByteArray, file);
        QFETCH(int, links);
        const TestServer server;
        const CtlRun run = Ctl(server)({"create"}, file);
        QCOMPARE(run.err.contains("looks like a table"), links == 0);
        QCOMPARE(server.call("GET", "/urls")["items"].toArray().size(), links);
    }

    void aBadLineFailsAlone_data() {
        QTest::addColumn<QByteArray>("line");
        QTest::addColumn<QString>("cause");
        QTest::newRow("another scheme") << QByteArray("ftp://example.org/") << "http://";
        QTest::newRow("a heading") << QByteArray("Links") << "doesn't look like a URL";
        QTest::newRow("Latin-1") << QByteArray("example.org/caf\xe9") << "UTF-8";
        QTest::newRow("more than a batch may hold") << "example.org/" + QByteArray(17 << 20, 'a') << "long";
        QTest::newRow("what only the server can tell")
            << QByteArray("https://go.example.org/abc") << "short link";
    }
    void aBadLineFailsAlone() {
        QFETCH(QByteArray, line);
        QFETCH(QString, cause);
        const TestServer server({"base_url=https://go.example.org"});
        const CtlRun run =
            Ctl(server)({"create", "-", "--json"}, "example.org/1\n\n" + line + "\nexample.org/2\n");
        QCOMPARE(run.status, 1);
        QVERIFY2(run.err.startsWith("waypostctl: line 3: ") && run.err.contains(cause), qPrintable(run.err));
        const QJsonArray items = run.items();
        QCOMPARE(items.size(), 3);
        QCOMPARE(items[1]["line"], 3);
        QCOMPARE(items[1]["status"], 400);
        QCOMPARE(items[2]["link"]["long_url"], "https://example.org/2");
    }

    void manyLinesGoInAndComeBackInOrder() {
        constexpr int count = 2100;
        const TestServer server;
        const Ctl ctl(server);
        QByteArray file;
        for (int number = 0; number < count; ++number)
            file += "example.org/" + QByteArray::number(number) + '\n';
        const QJsonArray made = ctl({"create", "--json", "--title", "Bulk"}, file).items();
        const QJsonArray listed = ctl({"list", "--all", "--json"}).items();
        QCOMPARE(made.size(), count);
        QCOMPARE(listed.size(), count);
        for (int number = 0; number < count; ++number) {
            QCOMPARE(made[number]["link"]["long_url"], "https://example.org/" + QString::number(number));
            QCOMPARE(listed[count - 1 - number], made[number]["link"]);
        }
        QCOMPARE(listed[0]["title"], "Bulk");
        QCOMPARE(ctl({"list", "--all"}).lines().size(), count + 1);
    }
};

QTEST_GUILESS_MAIN(CtlBatchTest)
#include "CtlBatchTest.moc"
