#include "tests/support/Fixtures.h"
#include "tests/support/Fleet.h"
#include "tests/support/Links.h"
#include "tests/support/Stored.h"
#include "tests/support/TestServer.h"

#include <QTest>

using namespace waypost;
using namespace waypost::test;
using namespace std::chrono_literals;

namespace {

constexpr const char* firefox =
    "Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:128.0) Gecko/20100101 Firefox/128.0";

// "example.org 2, (direct) 1"
QString ranking(const Reply& stats, const char* list) {
    QStringList sources;
    for (const auto& source : stats[list].toArray()) sources << valuesOf(source, "name clicks");
    return sources.join(", ");
}

// The points of the series that have clicks.
QString peaks(const Reply& stats) {
    QStringList points;
    for (const auto& point : stats["series"].toArray())
        if (valuesOf(point, "clicks") != "0") points << valuesOf(point, "start clicks");
    return points.join(", ");
}

qint64 sumOf(const QJsonValue& sources) {
    qint64 sum = 0;
    for (const auto& source : sources.toArray()) sum += valuesOf(source, "clicks").toLongLong();
    return sum;
}

} // namespace

class StatsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<TestServer> m_server; // with the link "a"

    void startWith(const QStringList& settings) {
        m_server = std::make_unique<TestServer>(settings);
        addAlias(*m_server, "a");
        setTime("2031-03-30T12:01:00Z");
    }

    void setTime(const QString& time) {
        m_server->clock().step(parseTime(time).value() - m_server->clock().now());
    }

    [[nodiscard]] Reply stats(const QByteArray& query = {}) const {
        return m_server->call("GET", "/urls/a/stats?" + query);
    }

    // A visit gets its time when it is summed, so the clock must stay until it shows.
    void click(const Headers& headers = {}, const QByteArray& code = "a") {
        const qint64 before = m_server->clicks(code);
        QCOMPARE(m_server->visit(code, headers).status, 302);
        QVERIFY(eventually([&] { return m_server->clicks(code) == before + 1; }));
    }

    void clickAt(const QString& time, const Headers& headers = {}) {
        setTime(time);
        click(headers);
    }

private slots:
    void init() { startWith({}); }

    void hoursAndDaysAreTheViewers() {
        clickAt("2031-01-10T18:16:00Z");
        clickAt("2031-01-10T18:31:00Z");
        clickAt("2031-01-11T03:01:00Z");
        const auto seenFrom = [&](const QByteArray& zone, const QByteArray& interval) {
            return peaks(stats("from=2031-01-10&to=2031-01-11&interval=" + interval + "&time_zone=" + zone));
        };
        QCOMPARE(seenFrom("UTC", "day"), "2031-01-10T00:00:00Z 2, 2031-01-11T00:00:00Z 1");
        QCOMPARE(seenFrom("America/New_York", "day"), "2031-01-10T00:00:00-05:00 3");
        QCOMPARE(seenFrom("Asia/Kolkata", "day"), "2031-01-10T00:00:00+05:30 1, 2031-01-11T00:00:00+05:30 2");
        QCOMPARE(seenFrom("UTC+05:30", "day"), seenFrom("Asia/Kolkata", "day"));
        QCOMPARE(seenFrom("Asia/Kolkata", "hour"),
                 "2031-01-10T23:00:00+05:30 1, 2031-01-11T00:00:00+05:30 1, 2031-01-11T08:00:00+05:30 1");
        QCOMPARE(seenFrom("Asia/Kathmandu", "day"), "2031-01-11T00:00:00+05:45 3");

        QCOMPARE(valuesOf(stats(), "time_zone interval clicks series.29.start series.30"),
                 "UTC day 3 2031-01-11T00:00:00Z missing");
        QCOMPARE(valuesOf(stats("from=2031-01-11&to=2031-01-11"), "clicks"), "1");
        QCOMPARE(valuesOf(stats("to=2031-01-09"), "clicks referrers"), "0 []");
    }

    void aDayOnWhichTheClocksChangeHasItsRealHours() {
        clickAt("2031-03-30T00:31:00Z");
        clickAt("2031-03-30T01:31:00Z");
        clickAt("2031-03-30T22:01:00Z");
        const Reply spring = stats("interval=hour&time_zone=Europe/Berlin&from=2031-03-30&to=2031-03-30");
        QCOMPARE(spring["series"].toArray().size(), 23);
        QCOMPARE(peaks(spring), "2031-03-30T01:00:00+01:00 1, 2031-03-30T03:00:00+02:00 1");
        QCOMPARE(peaks(stats("time_zone=Europe/Berlin")),
                 "2031-03-30T00:00:00+01:00 2, 2031-03-31T00:00:00+02:00 1");

        clickAt("2031-10-26T00:31:00Z");
        clickAt("2031-10-26T01:31:00Z");
        const Reply autumn = stats("interval=hour&time_zone=Europe/Berlin&from=2031-10-26&to=2031-10-26");
        QCOMPARE(autumn["series"].toArray().size(), 25);
        QCOMPARE(peaks(autumn), "2031-10-26T02:00:00+02:00 1, 2031-10-26T02:00:00+01:00 1");
    }

    void aBadQueryNamesItsParameter() {
        const QByteArrayList queries{
            "time_zone=Mars/Olympus", "time_zone=Mars", "interval=week",   "format=xls",
            "from=30.1.2031",         "to=2031-02-30",  "from=2031-04-01", "from=2030-01-01&interval=hour"};
        for (const QByteArray& query : queries)
            QCOMPARE(outcome(stats(query)),
                     "400 invalid_parameter " + QString::fromLatin1(query).section(u'=', 0, 0));
        QCOMPARE(outcome(m_server->call("GET", "/urls/none/stats")), "404 link_not_found");
    }

    void sourcesAreNamed() {
        click({{"User-Agent", firefox}, {"Referer", "https://www.News.example/story?id=private-story"}});
        click({{"User-Agent", firefox}, {"Referer", "http://news.example:8080/"}});
        click({{"User-Agent", "Mozilla/5.0 (iPhone; CPU iPhone OS 17_1 like Mac OS X) AppleWebKit/605.1.15 "
                              "(KHTML, like Gecko) Version/17.1 Mobile/15E148 Safari/604.1"},
               {"Referer", "android-app://com.slack/"}});
        click({{"User-Agent", "Mozilla/5.0 (Linux; Android 14; SM-X710) AppleWebKit/537.36 "
                              "(KHTML, like Gecko) Chrome/126.0.0.0 Safari/537.36"}});
        click();
        const Reply found = stats();
        QCOMPARE(ranking(found, "referrers"), "news.example 2, (direct) 2, com.slack 1");
        QCOMPARE(ranking(found, "browsers"), "Firefox 2, Chrome 1, Mobile Safari 1, (unknown) 1");
        QCOMPARE(ranking(found, "systems"), "Windows 2, Android 1, iOS 1, (unknown) 1");
        QCOMPARE(ranking(found, "devices"), "desktop 2, phone 1, tablet 1, (unknown) 1");
        QVERIFY(!m_server->everythingStored().contains("private-story"));
    }

    void onlyATrustedProxyNamesTheCountryAndNoAddressIsKept() {
        startWith({"trusted_proxies=127.0.0.77/32", "analytics.country_header=X-Country"});
        const auto visitFrom = [&](const char* peer, const char* header, const char* country) {
            const Headers headers{
                {header, country}, {"X-Forwarded-For", "203.0.113.9"}, {"Referer", "http://198.51.100.4/"}};
            return HttpConnection(m_server->port(), peer).request("GET", "/a", headers).status;
        };
        for (const char* country : {"DE", "de", "NZ", "XX", "Atlantis"})
            QCOMPARE(visitFrom("127.0.0.77", "X-Country", country), 302);
        QCOMPARE(visitFrom("127.0.0.77", "CF-IPCountry", "FR"), 302);
        QCOMPARE(visitFrom("127.0.0.78", "X-Country", "FR"), 302);
        COMPARE_SOON(ranking(stats(), "countries"), "(unknown) 4, DE 2, NZ 1");
        QCOMPARE(ranking(stats(), "referrers"), "(other) 7");

        const QByteArray written = m_server->everythingStored() + m_server->log();
        QVERIFY(written.contains("cNZ"));
        for (const char* address : {"203.0.113", "198.51.100", "127.0.0.78"})
            QVERIFY2(!written.contains(address), address);
    }

    void whatIsNoClickIsCountedApart() {
        const QList<Headers> visitors{{{"User-Agent", "Mozilla/5.0 (compatible; Googlebot/2.1)"}},
                                      {{"User-Agent", "Slackbot-LinkExpanding 1.0"}},
                                      {{"User-Agent", "WhatsApp/2.23.20.0"}},
                                      {{"User-Agent", firefox}, {"Sec-Purpose", "prefetch"}},
                                      {{"Purpose", "prefetch"}, {"Referer", "https://search.example/"}},
                                      {{"X-Moz", "prefetch"}}};
        for (const Headers& headers : visitors) QCOMPARE(m_server->visit("a", headers).status, 302);
        for (int visit = 0; visit < 4; ++visit)
            QCOMPARE(HttpConnection(m_server->port()).request("HEAD", "/a").status, 302);
        QCOMPARE(m_server->visit("a+").status, 200);
        click();
        COMPARE_SOON(valuesOf(stats(), "clicks apart.bots apart.previews apart.prefetches apart.heads"),
                     "1 1 2 3 4");
        QCOMPARE(ranking(stats(), "referrers"), "(direct) 1");
        QCOMPARE(m_server->clicks("a"), 1);
    }

    void aProtectedLinksClickKeepsTheReferrerOfItsPage() {
        QCOMPARE(m_server->call("PATCH", "/urls/a", {{"max_clicks", 5}}).status, 200);
        const Reply form = m_server->visit("a", {{"Referer", "https://news.example/story"}});
        QVERIFY(form.body.contains("name=\"from\" value=\"news.example\""));
        QCOMPARE(submit(*m_server, "a", "from=news.example", {{"Referer", "http://localhost/a"}}).status,
                 303);
        COMPARE_SOON(ranking(stats(), "referrers"), "news.example 1");
        QCOMPARE(m_server->clicks("a"), 1);
    }

    void madeUpReferrersAndAgentsAreCountedInBoundedRoom() {
        constexpr int visits = 6000;
        HttpConnection visitor(m_server->port());
        for (int visit = 0; visit < visits; ++visit) {
            const QByteArray number = QByteArray::number(visit);
            // uap-core takes this browser's name from the header.
            const Headers madeUp{{"Referer", "https://spam" + number + ".example/"},
                                 {"User-Agent", "App" + number + "/1.0 CFNetwork/1490 Darwin/23.2.0"}};
            const Headers real{{"Referer", "https://news.example/"}};
            QCOMPARE(visitor.request("GET", "/a", visit % 3 == 0 ? real : madeUp).status, 302);
        }
        COMPARE_SOON(valuesOf(stats(), "clicks"), QString::number(visits));
        const Reply found = stats();
        QCOMPARE(valuesOf(found, "referrers.0.name referrers.1.name referrers.1.clicks"),
                 "(other) news.example 2000");
        for (const char* list : {"referrers", "browsers"}) {
            QVERIFY(found[list].toArray().size() <= 52);
            QCOMPARE(sumOf(found[list]), visits);
        }
        QCOMPARE(stored(m_server->database(), "SELECT count(*) FROM click_tallies"), "2");
        QVERIFY(stored(m_server->database(), "SELECT max(length(counts)) FROM click_tallies").toInt() < 4000);
    }

    void oldHoursRollUpIntoDaysAndLoseNoClick() {
        const Headers reader{{"Referer", "https://news.example/"}};
        clickAt("2031-01-10T00:01:00Z");
        clickAt("2031-01-10T05:01:00Z", reader);
        clickAt("2031-01-10T20:01:00Z", reader);
        clickAt("2031-02-01T05:01:00Z");
        clickAt("2031-02-01T06:01:00Z");
        const QByteArray query = "from=2031-01-01&to=2031-02-01&interval=hour&time_zone=Asia/Kolkata";
        const Reply before = stats(query);
        QCOMPARE(ranking(before, "referrers"), "(direct) 3, news.example 2");
        const auto rows = [&] { return stored(m_server->database(), "SELECT count(*) FROM click_tallies"); };
        QCOMPARE(rows(), "10"); // each hour has one for the link, and one for all links

        setTime("2031-02-15T00:00:00Z");
        m_server->clock().advance(2min);
        COMPARE_SOON(rows(), "6");
        QCOMPARE(stats(query).body, before.body);
        QCOMPARE(m_server->call("GET", "/stats?" + query).body, before.body);
    }

    void aTagAndAllLinksAddUp() {
        addAlias(*m_server, "b", jsonObject("{'tags': ['Spring']}"));
        addAlias(*m_server, "c", jsonObject("{'tags': ['spring', 'mail']}"));
        click();
        click({{"Referer", "https://news.example/"}}, "b");
        click({}, "c");
        const auto sourcesOf = [&](const QByteArray& query) {
            return ranking(m_server->call("GET", "/stats?" + query), "referrers");
        };
        QCOMPARE(sourcesOf(""), "(direct) 2, news.example 1");
        QCOMPARE(sourcesOf("tag=SPRING"), "news.example 1, (direct) 1");
        QCOMPARE(sourcesOf("tag=mail"), "(direct) 1");
        QCOMPARE(sourcesOf("tag=none"), "");

        QCOMPARE(m_server->call("DELETE", "/urls/b?erase=true").status, 200);
        QCOMPARE(valuesOf(m_server->call("GET", "/urls/b/stats"), "clicks referrers"), "0 []");
        QCOMPARE(sourcesOf("tag=spring"), "(direct) 1");
    }

    void exportsAsCsv() {
        click({{"User-Agent", firefox}, {"Referer", "https://news.example/"}});
        const Reply csv = stats("from=2031-03-29&format=csv");
        QCOMPARE(csv.headers["content-type"], "text/csv; charset=utf-8");
        QCOMPARE(csv.body, "kind,name,count\r\nday,2031-03-29T00:00:00Z,0\r\nday,2031-03-30T00:00:00Z,1\r\n"
                           "referrer,news.example,1\r\nbrowser,Firefox,1\r\nsystem,Windows,1\r\n"
                           "device,desktop,1\r\ncountry,(unknown),1\r\napart,bots,0\r\napart,previews,0\r\n"
                           "apart,prefetches,0\r\napart,heads,0\r\n");
    }
};

QTEST_GUILESS_MAIN(StatsTest)
#include "StatsTest.moc"
