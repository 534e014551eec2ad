#include "server/transfer/Dates.h"
#include "server/transfer/ExportJob.h"
#include "server/transfer/ImportJob.h"
#include "tests/support/Answers.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Links.h"
#include "tests/support/Relay.h"
#include "tests/support/TestServer.h"

#include <QJsonDocument>
#include <QStringEncoder>
#include <QTest>

using namespace waypost;
using namespace waypost::test;
using namespace waypost::transfer;

namespace {

QString failureOf(const Result<void>& outcome) {
    return outcome ? QString() : (outcome.error().code + u' ' + outcome.error().field).trimmed();
}

template <class Job> Result<void> runToEnd(Job& job) {
    QEventLoop loop;
    Result<void> outcome;
    QObject::connect(&job, &Job::finished, &loop, [&](const Result<void>& result) {
        outcome = result;
        loop.quit();
    });
    loop.exec();
    return outcome;
}

struct Imported {
    ImportReport report;
    Result<void> outcome;
    QStringList refusals; // "line code: cause"

    // New, there already and refused; or else why it failed.
    [[nodiscard]] QString counts() const {
        return outcome ? QString("%1 %2 %3").arg(report.created).arg(report.existing).arg(report.refused)
                       : failureOf(outcome);
    }
    [[nodiscard]] QString notes() const {
        QStringList texts;
        for (const Note& note : report.notes) texts << note.text;
        return texts.join(u' ');
    }
};

Imported importInto(const Api& server, const ImportOptions& options,
                    const QString& key = QLatin1String(Api::adminKey)) {
    Client client(QUrl(server.url()), key);
    ImportJob job(client, options);
    Imported imported;
    QObject::connect(&job, &ImportJob::refused, &job, [&](const Refusal& it) {
        imported.refusals << QString("%1 %2: %3").arg(QString::number(it.line), it.code, it.cause);
    });
    imported.outcome = runToEnd(job);
    imported.report = job.report();
    return imported;
}

Result<ExportReport> exportFrom(const Api& server, const ExportOptions& options,
                                const QString& key = QLatin1String(Api::adminKey)) {
    Client client(QUrl(server.url()), key);
    ExportJob job(client, options);
    WAYPOST_CHECK(runToEnd(job));
    return job.report();
}

// A line for each link, sorted. Tags are joined with "+".
QStringList linksOn(const Api& server, const QString& fields, const QByteArray& query = {}) {
    QStringList lines;
    QByteArray cursor;
    do {
        const Reply page =
            server.call("GET", "/urls?limit=1000" + query + (cursor.isEmpty() ? "" : "&cursor=" + cursor));
        for (const auto& item : page["items"].toArray()) {
            QJsonObject link = item.toObject();
            link["tags"] = link["tags"].toVariant().toStringList().join(u'+');
            lines << valuesOf(link, fields);
        }
        cursor = page["next_cursor"].toString().toLatin1();
    } while (!cursor.isEmpty());
    lines.sort();
    return lines;
}

qint64 addAccount(const Api& server, const QString& name) {
    return server.call("POST", "/accounts", {{"name", name}})["id"].toInteger();
}

QString keyOf(const Api& server, qint64 account) {
    return server
        .call("POST", "/accounts/" + QByteArray::number(account) + "/keys", {{"name", "test"}})["key"]
        .toString();
}

// Every other row has no code.
QByteArray manyRows(int count) {
    QByteArray text = "code,url\n";
    for (int i = 0; i < count; ++i) {
        const QByteArray number = QByteArray::number(i);
        text += (i % 2 == 0 ? "c" + number : QByteArray()) + ",https://example.org/" + number + '\n';
    }
    return text;
}

} // namespace

class TransferTest : public QObject {
    Q_OBJECT

    [[nodiscard]] TestServer& server() const { return *m_server; }

    [[nodiscard]] QString fileOf(const QByteArray& content) const {
        writeFile(m_folder->filePath("links.txt"), content);
        return m_folder->filePath("links.txt");
    }

    [[nodiscard]] Imported import(const QByteArray& content, ImportOptions options = {}) const {
        options.path = fileOf(content);
        return importInto(server(), options);
    }

    std::unique_ptr<TestServer> m_server;
    std::unique_ptr<QTemporaryDir> m_folder;

private slots:
    void init() {
        m_server = std::make_unique<TestServer>();
        m_folder = std::make_unique<QTemporaryDir>();
    }

    void cleanup() { m_server.reset(); }

    void samplesGiveTheExpectedLinks_data() {
        textTable({"format"}, {{"bitly.csv", "Bitly"},
                               {"kutt.json", "Kutt"},
                               {"shlink.csv", "Shlink"},
                               {"spreadsheet.csv", "spreadsheet"}});
    }

    void samplesGiveTheExpectedLinks() {
        QFETCH(QString, format);
        const QString name = QString::fromLatin1(QTest::currentDataTag());
        const QJsonValue expected =
            QJsonDocument::fromJson(readFile(sourcePath("tests/data/imports/expected.json")))[name];
        const QString path = sourcePath("tests/data/imports/" + name);

        const Imported rehearsed = importInto(server(), {.path = path, .dryRun = true});
        QCOMPARE(linksOn(server(), "short_code"), QStringList());
        const Imported imported = importInto(server(), {.path = path});
        QCOMPARE(imported.counts(), rehearsed.counts());
        QCOMPARE(imported.report.format, format);
        QCOMPARE(imported.report.refused, expected["refused_rows"].toInt());

        const QJsonObject links = expected["links"].toObject();
        QCOMPARE(linksOn(server(), "short_code", "&status=active"), links.keys());
        for (const QString& code : links.keys()) {
            const QJsonObject wanted = links[code].toObject();
            const QJsonObject link = server().call("GET", "/urls/" + code.toUtf8()).json();
            for (const QString& field : wanted.keys()) QCOMPARE(link[field], wanted[field]);
            QCOMPARE(landing(server().visit(code.toUtf8())), "302 " + wanted["long_url"].toString());
        }
        for (const auto& code : expected["not_public"].toArray())
            QVERIFY(server().visit(code.toString().toUtf8()).status >= 400);
        QCOMPARE(importInto(server(), {.path = path}).counts(),
                 QString("0 %1 %2").arg(imported.report.created).arg(imported.report.refused));
    }

    void readsEachFormat_data() {
        textTable(
            {"file", "format", "links"},
            {
                {"Dub, whose cells have guards",
                 "Short link,Destination URL,Clicks,Created at,Tags\n"
                 "https://dub.example/-Ab,https://example.org/a,7,2024-01-15T09:30:00.000Z,\"'=x, y\"\n",
                 "Dub", "-Ab https://example.org/a null =x+y 7 active"},
                {"YOURLS",
                 "keyword,url,title,timestamp,ip,clicks\nAb,https://example.org/a,A,2024-01-15 "
                 "09:30:00,192.0.2.1,7\n",
                 "YOURLS", "Ab https://example.org/a A  7 active"},
                {"the plugin for YOURLS", "source,target,hits\n/Ab/,https://example.org/a,7\n", "YOURLS",
                 "Ab https://example.org/a null  7 active"},
                {"two Bitlinks count their clicks once",
                 "Bitlink,Custom Bitlink,Long "
                 "URL,Clicks,Status\nbit.example/Ab,bit.example/caf%C3%A9,https://example.org/a,7,Archived\n"
                 "bit.example/gone,,https://example.org/b,1,Deleted\n",
                 "Bitly",
                 "Ab https://example.org/a null  7 active|café https://example.org/a null  0 active|"
                 "gone https://example.org/b null  1 revoked"},
                {"Rebrandly as a JSON list",
                 "[{\"slashtag\":\"Ab\",\"destination\":\"https://example.org/"
                 "a\",\"tags\":[{\"name\":\"x\"}],\"clicks\":7}]",
                 "Rebrandly", "Ab https://example.org/a null x 7 active"},
                {"Short.io, with a password that only a later link has",
                 "{\"count\":2,\"links\":[{\"path\":\"Ab\",\"originalURL\":\"https://example.org/a\"},"
                 "{\"path\":\"b\",\"originalURL\":\"https://example.org/b\",\"password\":\"secret\"}]}",
                 "Short.io",
                 "Ab https://example.org/a null  0 active|b https://example.org/b null  0 revoked"},
                {"Link is the destination where nothing else is", "Alias,Link,Name\nAb,example.org/a,A\n",
                 "spreadsheet", "Ab https://example.org/a A  0 active"},
                {"an expiry that has passed", "slug,url,expires\nAb,https://example.org/a,2020-01-01\n",
                 "spreadsheet", "Ab https://example.org/a null  0 expired"},
            });
    }

    void readsEachFormat() {
        QFETCH(QString, file);
        QFETCH(QString, format);
        QFETCH(QString, links);
        const Imported imported = import(file.toUtf8());
        QCOMPARE(imported.refusals, QStringList());
        QCOMPARE(imported.report.format, format);
        QCOMPARE(linksOn(server(), "short_code long_url title tags clicks status").join(u'|'), links);
    }

    void shlinksApiKeepsItsRestrictions() {
        const auto page = [](const QJsonObject& pagination) {
            QJsonArray links;
            const auto add = [&](const QString& code, const QJsonObject& meta) {
                links << QJsonObject{{"shortCode", code},
                                     {"longUrl", "https://example.org/"},
                                     {"meta", meta},
                                     {"visitsSummary", QJsonObject{{"total", 7}, {"bots", 2}}},
                                     {"forwardQuery", true}};
            };
            add("early", {{"validSince", "2099-01-01T00:00:00+00:00"}});
            add("late", {{"validUntil", "2020-01-01T00:00:00+00:00"}});
            add("open", {{"validSince", "2020-01-01T00:00:00+00:00"}, {"maxVisits", 8}});
            add("spent", {{"maxVisits", 7}});
            return api::serialise({{"shortUrls", QJsonObject{{"data", links}, {"pagination", pagination}}}});
        };
        const Imported imported = import(page({{"pagesCount", 3}}));
        QCOMPARE(imported.report.format, "Shlink");
        QCOMPARE(linksOn(server(), "short_code clicks forward_query status").join(u'|'),
                 "early 7 true revoked|late 7 true expired|open 7 true active|spent 7 true " +
                     nameOf(LinkStatus::UsedUp));
        QVERIFY(imported.notes().contains("one page of 3"));
        QVERIFY(imported.notes().contains("start in the future come in revoked (1)"));
        QVERIFY(imported.notes().contains("left out: \"visitsSummary.bots\"."));
        QVERIFY(import(page({{"pagesCount", 3}, {"totalItems", 9}})).notes().contains("4 of 9 links"));
        QVERIFY(!import(page({{"pagesCount", 1}, {"totalItems", 4}})).notes().contains("one page"));
    }

    void shutLinksStayShut_data() {
        textTable({"heading", "value"}, {{"expired", "Expiry time", "2020-01-01"},
                                         {"used up", "Click limit", "1"},
                                         {"protected", "Password protected", "yes"},
                                         {"inactive", "Active", "no"},
                                         {"early", "Valid from", "2099-01-01"}});
    }

    void shutLinksStayShut() {
        QFETCH(QString, heading);
        QFETCH(QString, value);
        QCOMPARE(import(QString("code,url,clicks,%1\na,example.org,1,%2\nb,example.org,1,\n")
                            .arg(heading, value)
                            .toUtf8())
                     .counts(),
                 "2 0 0");
        QCOMPARE(server().visit("a").status, 410);
        QCOMPARE(server().visit("b").status, 302);
    }

    void columnsThatAreLeftOutAreNamed() {
        QCOMPARE(import("code,url,Countries,Empty\na,example.org,FR,\n").notes(),
                 "These columns are left out: \"Countries\".");
        QCOMPARE(import("code,url,Empty\na,example.org,\n").notes(), "");
    }

    void onlyAnUnreadableRestrictionCostsTheLink() {
        const Imported imported =
            import("code,url,clicks,created,max clicks,expires,status,active,valid from\n"
                   "a,example.org,1.2K\n"
                   "b,example.org,3,2024-02-01 10:00 EST\n"
                   "c,example.org,1.2K,,100\n"
                   "d,example.org,,,1K\n"
                   "e,example.org,,,,soon\n"
                   "f,example.org,,,,,odd\n"
                   "g,example.org,,,,,,maybe\n"
                   "h,example.org,,,,,,,soon\n");
        QCOMPARE(imported.counts(), "3 0 5");
        QCOMPARE(linksOn(server(), "short_code clicks status").join(u'|'),
                 "a 0 active|b 3 active|c 0 revoked");
        QVERIFY(imported.notes().contains(
            "line 2 (clicks: \"1.2K\"), line 3 (created: \"2024-02-01 10:00 EST\")"));
    }

    void readsUrlsAlone_data() {
        textTable(
            {"above"},
            {{"without a heading", ""}, {"under a heading", "URL\n"}, {"under a title", "Our links\n\n"}});
    }

    void readsUrlsAlone() {
        QFETCH(QString, above);
        const QByteArray file =
            above.toUtf8() + "https://example.org/@1,2;3\nexample.org/b\n\nhttps://example.org/c";
        QCOMPARE(import(file).counts(), "3 0 0");
        QCOMPARE(import(file).counts(), "0 3 0");
        QCOMPARE(linksOn(server(), "long_url").join(u' '),
                 "https://example.org/@1,2;3 https://example.org/b https://example.org/c");
    }

    void readsFilesAsPeopleSaveThem_data() {
        QTest::addColumn<QByteArray>("file");
        const QByteArray clean = "code,url,title,clicks\nAb,https://example.org/a,Été,1307\n";
        const auto changed = [&](const char* before, const char* after) {
            return QByteArray(clean).replace(before, after);
        };
        QTest::newRow("a BOM") << QByteArray("\xEF\xBB\xBF" + clean);
        QTest::newRow("UTF-16 with a BOM") << QByteArray(QStringEncoder(
            QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom)(QString::fromUtf8(clean)));
        QTest::newRow("CRLF") << changed("\n", "\r\n");
        QTest::newRow("CR") << changed("\n", "\r");
        QTest::newRow("semicolons") << changed(",", ";");
        QTest::newRow("tabs") << changed(",", "\t");
        QTest::newRow("spaces around cells") << changed(",", " , ");
        QTest::newRow("other letter case") << changed("code,url", "Short Code,LONG_URL");
        QTest::newRow("a heading with a dot") << changed("clicks", "clicks,creator.name");
        QTest::newRow("empty rows") << changed("\n", "\n,,,\n  \n");
        QTest::newRow("a title above") << QByteArray("sep=,\nName,Our links\n\n" + clean);
        QTest::newRow("the header again") << changed("clicks\n", "clicks\ncode,url,title,clicks\n");
        QTest::newRow("accents apart") << changed("Été", "E\u0301te\u0301");
        QTest::newRow("a line break in a cell") << changed("Été", "\"Été\n\"");
        QTest::newRow("thousands commas") << changed("1307", "\"1,307\"");
        QTest::newRow("thousands points") << changed("1307", "1.307");
        QTest::newRow("an exponent") << changed("1307", "1.307E+3");
    }

    void readsFilesAsPeopleSaveThem() {
        QFETCH(QByteArray, file);
        QCOMPARE(import(file).counts(), "1 0 0");
        QCOMPARE(linksOn(server(), "short_code long_url title clicks"),
                 QStringList{"Ab https://example.org/a Été 1307"});
    }

    void readsDates() {
        DateReader dates(DateOrder::DayFirst, QTimeZone("Europe/Paris"));
        const auto read = [&](const QString& text) {
            return dates.read(text).map(formatTime).value_or("refused");
        };
        for (const QString& text : QStringList{
                 "2024-02-01T13:30:00Z", "2024-02-01 14:30", "2024/2/1 19:00:00.000000+0530",
                 "01.02.24 14:30", "1/2/2024 2:30 PM", "1-Feb-24 14:30", "February 1st, 2024 at 2:30pm",
                 "Thu, 01 Feb 2024 13:30:00 GMT", "20240201 08:30-05",
                 "Thu Feb 01 2024 14:30:00 GMT+0100 (Central European Time)", "2024-02-01 13:30:00 +0000 UTC",
                 "2024年2月1日 14:30", "1706794200", "1706794200000", "45323.6041666667"})
            QCOMPARE(text + " is " + read(text), text + " is 2024-02-01T13:30:00Z");
        QCOMPARE(read("2024-03-31 01:00"), "2024-03-31T00:00:00Z");
        QCOMPARE(read("2024-03-31 12:00"), "2024-03-31T10:00:00Z"); // the clocks have changed
        for (const QString& text : QStringList{"2024-02-30", "01/31/2024", "2024-02-01 25:00",
                                               "2024-02-01 10:00 EST", "2024", "soon"})
            QCOMPARE(text + " is " + read(text), text + " is refused");
    }

    void dayAndMonthAreNeverGuessed() {
        const QByteArray file = "code,url,created\na,https://example.org/a,01/02/2024\n";
        const Imported stopped = import(file);
        QCOMPARE(stopped.counts(), "option_needed date_order");
        QVERIFY(stopped.outcome.error().detail.contains("\"01/02/2024\" on line 2"));

        const Imported proven = import(file + "b,https://example.org/b,13/02/2024\n");
        QVERIFY(proven.notes().contains("on line 3 is day-first"));
        QVERIFY(proven.notes().contains("read as UTC"));
        const QByteArray other = QByteArray(file).replace("a,h", "c,h");

        QCOMPARE(import(other, {.dateOrder = DateOrder::MonthFirst, .timeZone = "PST"}).counts(),
                 "option_needed time_zone");
        QCOMPARE(import(other, {.dateOrder = DateOrder::MonthFirst, .timeZone = "America/New_York"}).counts(),
                 "1 0 0");
        QCOMPARE(linksOn(server(), "short_code created_at").join(u'|'),
                 "a 2024-02-01T00:00:00Z|b 2024-02-13T00:00:00Z|c 2024-01-02T05:00:00Z");
    }

    void otherEncodingsMustBeNamed() {
        const Imported stopped = import(manyRows(30'000) + "last,https://example.org/caf\xE9");
        QCOMPARE(stopped.counts(), "option_needed encoding");
        QVERIFY(stopped.outcome.error().detail.startsWith("Line 30002 is not UTF-8"));
        QCOMPARE(linksOn(server(), "short_code"), QStringList());

        const QByteArray file = "url,title\nhttps://example.org/a,\x80 caf\xE9\n";
        QCOMPARE(import(file, {.encoding = "nonsense"}).counts(), "option_needed encoding");
        QCOMPARE(import(file, {.encoding = "windows-1252"}).counts(), "1 0 0");
        QCOMPARE(linksOn(server(), "title"), QStringList{"€ café"});
    }

    void unknownColumnsCanBeChosen() {
        const QByteArray file = "Kürzel;Ziel;Name\nAb;https://example.org/a;Ann\n";
        const Imported stopped = import(file);
        QCOMPARE(stopped.counts(), "option_needed columns");
        QCOMPARE(stopped.report.columns.at(1).example, "https://example.org/a");
        QCOMPARE(import(file, {.columns = {{"Zeil", Field::LongUrl}}}).counts(), "option_needed columns");
        QVERIFY(import(file, {.dryRun = true, .columns = {{"2", Field::LongUrl}}})
                    .notes()
                    .contains("get new ones"));
        QCOMPARE(
            import(file,
                   {.columns = {{"KÜRZEL", Field::Code}, {"2", Field::LongUrl}, {"name", Field::Ignored}}})
                .counts(),
            "1 0 0");
        QCOMPARE(linksOn(server(), "short_code long_url title"),
                 QStringList{"Ab https://example.org/a null"});

        const QByteArray bare = "https://example.org/b,b\nhttps://example.org/c,c\n";
        QCOMPARE(import(bare).counts(), "option_needed columns");
        QCOMPARE(import(bare, {.columns = {{"1", Field::LongUrl}, {"2", Field::Code}}}).counts(), "2 0 0");
    }

    void badRowsAreNamedAndStopNothing() {
        server().shorten("https://example.org/first", {{"custom_alias", "taken"}});
        const Imported imported = import("code,url,title,clicks\r\n"
                                         "a,https://example.org/a,\"two\r\nlines\",1\r\n"
                                         "b,https://example.org/b,\"never closed,1\r\n"
                                         "c,https://example.org/c,5\" disks,1\r\n"
                                         "d,https://example.org/d,,many\r\n"
                                         "e,,,\r\n"
                                         "f,https://example.org/f,one,two,3\r\n"
                                         "TAKEN,https://example.org/other\r\n"
                                         "g h,https://example.org/g\r\n"
                                         "i,https://example.org/" +
                                         QByteArray(900'000, 'i') +
                                         "\r\n"
                                         "j,https://example.org/j," +
                                         QByteArray(600, 'j'));
        const QStringList starts{"4 : A quoted cell",        "7 e: The row has no destination",
                                 "8 f: The row has 5 cells", "9 TAKEN: The code",
                                 "10 g h: An alias may",     "11 : The line is far"};
        QCOMPARE(imported.refusals.size(), starts.size());
        for (qsizetype i = 0; i < starts.size(); ++i)
            QCOMPARE(imported.refusals[i].left(starts[i].size()), starts[i]);
        QCOMPARE(linksOn(server(), "short_code title").join(u'|'),
                 "a two lines|c 5\" disks|d null|j " + QString(500, u'j') + "|taken null");
        QCOMPARE(landing(server().visit("taken")), "302 https://example.org/first");
    }

    void brokenJsonIsNamedByLine() {
        const QByteArray link = api::serialise({{"address", "a"}, {"target", "https://example.org/a"}});
        const Imported cut = import("{\"total\":9,\"data\":[\n" + link + ",\n{\"address\":");
        QCOMPARE(cut.counts(), "invalid_file");
        QCOMPARE(linksOn(server(), "short_code"), QStringList());
        QVERIFY(import("{\"total\":9,\"data\":[" + link + "]}", {.dryRun = true})
                    .notes()
                    .contains("1 of 9 links"));

        const Imported lines = import("{\"address\":\"b\",\n\n7\n" + link);
        QCOMPARE(lines.counts(), "1 0 2");
        QVERIFY(lines.refusals[0].startsWith("1 : "));
        QCOMPARE(lines.refusals[1], "3 : This is not a JSON object.");
    }

    void unusableFilesSayWhy() {
        QCOMPARE(import("").outcome.error().detail, "The file holds no links.");
        QVERIFY(import("PK\3\4").outcome.error().detail.contains("Save its table as CSV"));
        QVERIFY(importInto(server(), {.path = m_folder->filePath("none")})
                    .outcome.error()
                    .detail.contains("No such file"));
        QCOMPARE(
            importInto(server(), {.path = fileOf(manyRows(1))}, keyOf(server(), addAccount(server(), "Ann")))
                .outcome.error()
                .detail,
            "Only an admin can import links.");
    }

    void linksLandOnTheirDomainOrTheDefault() {
        QCOMPARE(server().call("POST", "/domains", {{"host", "go.example"}}).status, 201);
        const Imported imported = import(
            "Short "
            "link,URL\nhttps://GO.example/a,https://example.org/1\nold.example/a,https://example.org/2\n");
        QCOMPARE(landing(server().visit("a", {{"Host", "go.example"}})), "302 https://example.org/1");
        QCOMPARE(landing(server().visit("a")), "302 https://example.org/2");
        QVERIFY(imported.notes().contains("not set up here: \"old.example\". They work under the old name"));
        QCOMPARE(landing(server().visit("a", {{"Host", "old.example"}})), "302 https://example.org/2");
        QVERIFY(imported.notes().contains("Don't add that domain afterwards"));
        QCOMPARE(server().call("POST", "/domains", {{"host", "old.example"}}).status, 201);
        QCOMPARE(server().visit("a", {{"Host", "old.example"}}).status, 404);
    }

    void rowsThatShareACodeSettleInFileOrder() {
        // The first batch is slow to check, so the second would overtake it.
        QByteArray file = "code,url\n";
        for (int i = 0; i < 1000; ++i)
            file += "c" + QByteArray::number(i) + ",https://example.org/first?" + QByteArray(900, 'x') + '\n';
        file += "c999,https://example.org/second\nc0,https://example.org/first?" + QByteArray(900, 'x');
        QCOMPARE(import(file, {.dryRun = true}).counts(), "1000 1 1");
        const Imported imported = import(file);
        QCOMPARE(imported.counts(), "1000 1 1");
        QVERIFY(imported.refusals.first().startsWith("1002 c999"));
    }

    void interruptedImportFinishesWithoutDuplicates_data() {
        textTable({"failure"}, {{"by its user", "cancelled"}, {"by the network", "unreachable"}});
    }

    void interruptedImportFinishesWithoutDuplicates() {
        QFETCH(QString, failure);
        constexpr int rows = 9000;
        const QString path = fileOf(manyRows(rows));
        Relay relay(server().port());
        Client client(QUrl("http://127.0.0.1:" + QString::number(relay.port())),
                      QLatin1String(Api::adminKey));
        ImportJob job(client, {.path = path});
        connect(&job, &ImportJob::progressed, this, [&] {
            if (job.report().created > 0) failure == "cancelled" ? job.cancel() : relay.cut();
        });
        QCOMPARE(failureOf(runToEnd(job)), failure);
        if (failure == "cancelled") QCOMPARE(linksOn(server(), "long_url").size(), job.report().created);

        const ImportReport rest = importInto(server(), {.path = path}).report;
        QVERIFY(rest.created > 0 && rest.existing > 0);
        QCOMPARE(rest.created + rest.existing, rows);
        QStringList destinations = linksOn(server(), "long_url");
        QCOMPARE(destinations.size(), rows);
        QCOMPARE(destinations.removeDuplicates(), 0);
    }

    void exportThenImportGivesTheSameLinks_data() {
        textTable({"name"}, {{"CSV", "links.csv"}, {"JSON Lines", "links.jsonl"}});
    }

    void exportThenImportGivesTheSameLinks() {
        QFETCH(QString, name);
        TestServer other;
        addAccount(other, "Someone else");
        const qint64 annThere = addAccount(other, "Ann");
        const qint64 ann = addAccount(server(), "Ann");
        for (const TestServer* each : {&server(), &other})
            each->call("POST", "/domains", {{"host", "go.example"}});
        const auto add = [this](const QString& code, QJsonObject options) {
            options["custom_alias"] = code;
            server().shorten("https://example.org/a,b;c?d=%22" + code, options);
        };
        add("Sale", {{"title", "=1+1, \"E\u0301\"; '"},
                     {"tags", QJsonArray{"-a|b", "c;d"}},
                     {"redirect_status", 308},
                     {"strict", true}});
        add("sale", {{"domain", "go.example"}, {"forward_query", true}, {"title", "n/a"}});
        add("-", {{"title", "'@x"}});
        add("locked", {{"password", "open sesame"}});
        add("once", {{"max_clicks", 1}});
        add("revoked", {});
        add("erased", {});
        QCOMPARE(server().call("DELETE", "/urls/revoked").status, 200);
        QCOMPARE(server().call("DELETE", "/urls/erased?erase=true").status, 200);
        importItems(server(), {itemFor("Exact", {{"owner", ann}, {"clicks", 12}}), itemFor("exact"),
                               itemFor("expired", {{"expiry_date", "2020-01-01T10:00:00.250Z"}}),
                               itemFor("spent", {{"max_clicks", 2}, {"clicks", 2}})});
        QCOMPARE(import(manyRows(1200)).counts(), "1200 0 0");

        const QString path = m_folder->filePath(name);
        QCOMPARE(exportFrom(server(), {path, formatOfPath(path)})->links, 1211);
        QCOMPARE(QFile::permissions(path) & (QFile::ReadGroup | QFile::ReadOther), QFile::Permissions());
        QCOMPARE(importInto(other, {.path = path}).counts(), "1211 0 0");
        const QString fields =
            "short_code domain long_url title tags status clicks alias erased redirect_status strict "
            "forward_query has_password password_hash max_clicks created_at expires_at revoked_at";
        QCOMPARE(linksOn(other, fields, "&password_hashes=true"),
                 linksOn(server(), fields, "&password_hashes=true"));
        QCOMPARE(other.call("GET", "/urls/Exact")["owner"].toInteger(), annThere);
        QCOMPARE(other.visit("SALE").status, 308);
        QCOMPARE(other.visit("EXACT").status, 404);
        QVERIFY(submit(other, "locked", "password=open+sesame").location().endsWith("locked"));
        QCOMPARE(importInto(server(), {.path = path}).counts(), "0 1211 0");
    }

    void exportFiltersAndGuardsCells() {
        server().shorten("https://example.org/a", {{"title", "=cmd|x"}, {"tags", QJsonArray{"print"}}});
        server().shorten("https://example.org/b");
        const QString path = m_folder->filePath("links.csv");
        QCOMPARE(exportFrom(server(), {.path = path, .query = {.tag = "print"}})->links, 1);
        QVERIFY(readFile(path).contains(",https://example.org/a,'=cmd|x,print,"));
    }

    void membersExportOpensNoProtectedLink() {
        const QString key = keyOf(server(), addAccount(server(), "Ann"));
        server().shorten("https://example.org/hidden", {{"password", "secret"}});
        server().call("POST", "/urls", itemFor("own", {{"password", "secret"}}), bearer(key));
        const QString path = m_folder->filePath("links.csv");
        QCOMPARE(exportFrom(server(), {path}, key)->incomplete, 2);
        QVERIFY(!readFile(path).contains("hidden") && !readFile(path).contains("argon2"));

        const TestServer other;
        QCOMPARE(importInto(other, {.path = path}).counts(), "1 0 1");
        QCOMPARE(linksOn(other, "short_code status"), QStringList{"own revoked"});
    }

    void ownersWhoShareANameGetNothing() {
        addAccount(server(), "Ann");
        addAccount(server(), "Ann");
        QVERIFY(import("url,owner\nhttps://example.org/a,Ann\n").notes().contains("\"Ann\""));
        QCOMPARE(linksOn(server(), "owner"),
                 QStringList{valuesOf(server().call("GET", "/accounts/me"), "id")});
    }

    void failedExportLeavesTheOldFile_data() { interruptedImportFinishesWithoutDuplicates_data(); }

    void failedExportLeavesTheOldFile() {
        QFETCH(QString, failure);
        QCOMPARE(import(manyRows(3500)).counts(), "3500 0 0");
        const QString path = fileOf("older");
        Relay relay(server().port());
        Client client(QUrl("http://127.0.0.1:" + QString::number(relay.port())),
                      QLatin1String(Api::adminKey));
        ExportJob job(client, {path});
        connect(&job, &ExportJob::progressed, this,
                [&] { failure == "cancelled" ? job.cancel() : relay.cut(); });
        QCOMPARE(failureOf(runToEnd(job)), failure);
        QCOMPARE(readFile(path), "older");
        QCOMPARE(QDir(m_folder->path()).entryList(QDir::Files | QDir::Hidden), QStringList{"links.txt"});
    }

    // In a process of its own, since the limit on a file's size would hit the server too.
    void exportThatRunsOutOfRoomLeavesNoFile() {
        QCOMPARE(import(manyRows(30)).counts(), "30 0 0");
        const QString path = m_folder->filePath("out.csv");
        const ToolRun run = runTool("sh", {"-c", "trap '' XFSZ; ulimit -f 1; exec \"$@\"", "sh",
                                           QCoreApplication::applicationDirPath() + "/../../bin/waypostctl",
                                           "--data-dir", server().dataDir(), "export", path});
        QCOMPARE(run.exitCode, 1);
        QVERIFY2(run.output.contains("File too large"), run.output.constData());
        QVERIFY(!QFile::exists(path));
    }

    void exportSaysWhyItCannotWrite() {
        QVERIFY(exportFrom(server(), {m_folder->filePath("none/links.csv")})
                    .error()
                    .detail.contains("No such file"));
        QVERIFY(exportFrom(server(), {m_folder->path()}).error().detail.contains("directory"));
    }
};

QTEST_GUILESS_MAIN(TransferTest)
#include "TransferTest.moc"
