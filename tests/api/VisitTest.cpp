#include "server/domain/Destination.h"
#include "tests/support/Answers.h"
#include "tests/support/Crowd.h"
#include "tests/support/Fixtures.h"
#include "tests/support/TestServer.h"

#include <QTest>

using namespace waypost;
using namespace waypost::test;
using namespace std::chrono_literals;

namespace {

constexpr int patience = 30'000;

QString numbered(int number) {
    return "https://example.org/" + QString::number(number);
}

// Visitors of a link whose destinations are numbered upwards.
struct Witnesses {
    std::atomic<int> oldestAllowed = 0;
    std::atomic<int> answers = 0;
    std::atomic<int> redirects = 0;
    std::atomic<int> wrong = 0;

    bool visit(const Api& server) {
        HttpConnection connection(server.port());
        for (int i = 0; i < 50; ++i) {
            const int oldest = oldestAllowed;
            const Reply reply = connection.request("GET", "/hot");
            if (reply.status == 302) ++redirects;
            if (reply.status == 302 ? reply.location().split('/').last().toInt() < oldest
                                    : reply.status != 410)
                ++wrong;
            ++answers;
        }
        return true;
    }

    void changed(int oldest) {
        oldestAllowed = oldest;
        for (const int enough = answers + 20; answers < enough;) std::this_thread::yield();
    }
};

} // namespace

class VisitTest : public QObject {
    Q_OBJECT

private slots:
    void paths_data() {
        const QString found = "302 https://example.org/a";
        textTable({"path", "expected"}, {{"as made", "Caf%C3%A9", found},
                                         {"in another case", "CAF%C3%89", found},
                                         {"decomposed", "cafe%CC%81", found},
                                         {"not encoded", "café", found},
                                         {"a trailing slash", "caf%C3%A9/", found},
                                         {"a full stop", "caf%C3%A9.", found},
                                         {"a bracket and a comma", "caf%C3%A9),", found},
                                         {"a query is not passed on", "caf%C3%A9?fbclid=1", found},
                                         {"other letters", "cafe", "404"},
                                         {"a second segment", "caf%C3%A9/x", "404"},
                                         {"what looks like a host", "/x/caf%C3%A9", "404"},
                                         {"an encoded slash", "api%2Fv1%2Furls", "404"},
                                         {"the root", "", "404"}});
    }
    void paths() {
        QFETCH(QString, path);
        TestServer server;
        server.shorten("https://example.org/a", {{"custom_alias", "Café"}});
        QTEST(landing(server.visit(path.toUtf8())), "expected");
        server.stop();
        server.start(); // with an empty cache
        QTEST(landing(server.visit(path.toUtf8())), "expected");
    }

    void aBaseUrlMayHaveAPath() {
        const TestServer server({"base_url=https://go.example/s"});
        for (const char* alias : {"sale", "s"})
            server.shorten("https://example.org/", {{"custom_alias", alias}});
        for (const char* path : {"s/sale", "sale", "s/s", "s"}) QCOMPARE(server.visit(path).status, 302);
        QCOMPARE(server.visit("t/sale").status, 404);
    }

    void aPreviewLeadsOnWithTheVisitorsQuery() {
        const TestServer server({"base_url=https://go.example/s"});
        server.shorten("https://example.org/", {{"custom_alias", "a"}, {"forward_query", true}});
        for (const QByteArray& path : QByteArrayList{"s/a+", "a+", "a+.", "a+/", "a%2b"})
            QVERIFY2(server.visit(path + "?x=1&y=2").body.contains("href=\"/s/a?x=1&amp;y=2\""),
                     path.constData());
    }

    void aPastedShortUrlFindsItsLinkAlone() {
        const TestServer server({"base_url=https://go.example"});
        QCOMPARE(server.call("POST", "/domains", {{"host", "shop.example"}}).status, 201);
        for (const char* domain : {"go.example", "shop.example"})
            server.shorten("https://example.org/a", {{"custom_alias", "a"}, {"domain", domain}});
        const auto found = [&](const QByteArray& text) {
            return eachItem(server.call("GET", "/urls?q=" + text), "short_url");
        };
        QCOMPARE(found("https://go.example/a"), "https://go.example/a");
        QCOMPARE(found("go.example/A&sort=clicks"), "https://go.example/a");
        QCOMPARE(found("http://shop.example:81/a"), "https://shop.example/a");
    }

    void clicksInMemoryLeaveNothingOfAnErasedLink() {
        TestServer server;
        const QByteArray code = server.shorten("https://example.org/");
        QCOMPARE(server.visit(code, {{"Referer", "https://secret.example/"}}).status, 302);
        QCOMPARE(server.call("DELETE", "/urls/" + code + "?erase=true").status, 200);
        server.stop();
        server.start();
        QCOMPARE(valuesOf(server.call("GET", "/urls/" + code + "/stats"), "clicks referrers"), "0 []");
    }

    void aGeneratedCodeMatchesOnlyExactly() {
        const TestServer server({"codes.strategy=snowflake"});
        const QByteArray code = server.shorten("https://example.org/a");
        const QByteArray otherCase = code == code.toUpper() ? code.toLower() : code.toUpper();
        QCOMPARE(server.visit(otherCase).status, 404);
        QCOMPARE(server.call("GET", "/urls/" + otherCase).status, 404);
        QCOMPARE(server.visit(code).status, 302);
    }

    void destinationsReachTheVisitorByteForByte() {
        TestServer server;
        QMap<QByteArray, QByteArray> expected;
        for (const QJsonValue item : destinationCases()) {
            const Reply reply = server.call("POST", "/urls", {{"long_url", item["input"]}});
            QCOMPARE(reply.status, item["accept"].toBool() ? 201 : 400);
            if (const auto destination = Destination::parse(item["input"].toString()))
                expected.insert(reply["short_code"].toString().toUtf8(), destination->url());
        }
        server.stop();
        server.start();
        for (const auto& [code, url] : expected.asKeyValueRange())
            QCOMPARE(server.visit(code).location(), url);
    }

    void theGateAndTheRouteAnswerAlike_data() {
        const QString to = " https://example.org/%7e|{x}#a#b";
        textTable({"method", "redirect", "expected", "caching"},
                  {{"found", "GET", "302", "302" + to, "no-store"},
                   {"HEAD", "HEAD", "302", "302" + to, "no-store"},
                   {"temporary", "GET", "307", "307" + to, "no-store"},
                   {"moved", "GET", "301", "301" + to, "private, max-age=90"},
                   {"permanent", "GET", "308", "308" + to, "private, max-age=90"},
                   {"revoked", "GET", "301", "410", "no-store"}});
    }
    void theGateAndTheRouteAnswerAlike() {
        QFETCH(QString, method);
        QFETCH(QString, redirect);
        QFETCH(QString, expected);
        TestServer server;
        const QByteArray code =
            server.shorten("https://example.org/%7e|{x}#a#b", {{"redirect_status", redirect.toInt()}});
        if (expected == "410") server.call("DELETE", "/urls/" + code);
        server.stop();
        server.start();

        HttpConnection connection(server.port());
        Reply byRoute = connection.request(method.toUtf8(), '/' + code);
        Reply byGate = connection.request(method.toUtf8(), '/' + code);
        QCOMPARE(valuesOf(server.call("GET", "/ops/cache"), "local.misses local.hits"), "1 1");
        QCOMPARE(landing(byRoute), expected);
        QTEST(QString::fromLatin1(byRoute.headers["cache-control"]), "caching");
        QCOMPARE(byRoute.headers.remove("date") + byGate.headers.remove("date"), 2);
        QCOMPARE(byGate.status, byRoute.status);
        QCOMPARE(byGate.headers, byRoute.headers);
        QCOMPARE(byGate.body, byRoute.body);
    }

    void pagesAreNotKeptAndTellNothing() {
        const TestServer server;
        const QByteArray code = server.shorten("https://example.org/private", {{"title", "private"}});
        server.call("DELETE", "/urls/" + code);
        for (const Reply& page : {server.visit(code), server.visit("<private>")}) {
            QCOMPARE(page.headers["content-type"], "text/html; charset=utf-8");
            QCOMPARE(page.headers["cache-control"], "no-store");
            QCOMPARE(page.headers["x-robots-tag"], "noindex");
            QVERIFY(page.body.contains(QByteArray::number(page.status)));
            QVERIFY(!page.body.contains("private") && !page.body.contains("{{"));
        }
    }

    void aNewAliasReplacesACached404() {
        const TestServer server;
        QCOMPARE(server.visit("soon").status, 404);
        server.shorten("https://example.org/", {{"custom_alias", "Soon"}});
        QCOMPARE(server.visit("soon").status, 302);
    }

    void aCachedLinkExpiresOnTime() {
        TestServer server({"cache.ttl=1d"});
        const Time expiry = server.clock().now() + 1h;
        const QByteArray code = server.shorten(
            "https://example.org/", {{"expiry_date", formatTime(expiry)}, {"redirect_status", 301}});
        server.clock().advance(expiry - 1min - server.clock().now());
        const Reply last = server.visit(code);
        QCOMPARE(last.status, 301);
        QVERIFY(last.headers["cache-control"].split('=').last().toInt() <= 60);
        QCOMPARE(valuesOf(server.call("GET", "/ops/cache"), "database_reads"), "0");

        server.clock().advance(expiry - server.clock().now());
        QCOMPARE(landing(server.visit(code)), "410");
        QCOMPARE(valuesOf(server.call("GET", "/urls/" + code), "status"), "expired");
        server.call("PATCH", "/urls/" + code, {{"expiry_date", QJsonValue::Null}});
        QCOMPARE(server.visit(code).status, 301);
    }

    void anAnsweredChangeHoldsUnderLoad_data() {
        textTable({"settings"}, {{"cached", "cache.ttl=1h"},
                                 {"always being refreshed", "cache.ttl=1ms"},
                                 {"always being missed", "cache.ttl=1ms cache.stale_limit=0s"}});
    }
    void anAnsweredChangeHoldsUnderLoad() {
        QFETCH(QString, settings);
        const TestServer server(settings.split(u' '));
        server.shorten(numbered(0), {{"custom_alias", "hot"}});
        Witnesses witnesses;
        {
            const Crowd crowd(8, [&](int) { return witnesses.visit(server); });
            for (int number = 1; number <= 120; ++number) {
                const bool revokesFirst = number % 3 == 0;
                if (revokesFirst) {
                    QCOMPARE(server.call("DELETE", "/urls/hot").status, 200);
                    witnesses.changed(number);
                }
                QCOMPARE(server.call("PATCH", "/urls/hot", {{"long_url", numbered(number)}}).status, 200);
                if (revokesFirst) QCOMPARE(server.call("POST", "/urls/hot/restore").status, 200);
                witnesses.changed(number);
            }
        }
        QCOMPARE(witnesses.wrong.load(), 0);
        QVERIFY(witnesses.redirects > 1000);
    }

    void whatCountsAsAClick_data() {
        textTable({"method", "header", "value", "expected"},
                  {{"a browser", "GET", "User-Agent", "Mozilla/5.0 (X11; Linux x86_64) Firefox/128.0", "1"},
                   {"a Cubot phone", "GET", "User-Agent", "Mozilla/5.0 (Linux; Android 10; CUBOT X30)", "1"},
                   {"no agent", "GET", "Accept", "*/*", "1"},
                   {"HEAD", "HEAD", "Accept", "*/*", "0"},
                   {"a prefetch", "GET", "Sec-Purpose", "prefetch;prerender", "0"},
                   {"an older prefetch", "GET", "Purpose", "prefetch", "0"},
                   {"a crawler that only names its page", "GET", "User-Agent",
                    "Fetcher/1.0 (+https://example.org/about)", "0"},
                   {"a crawler", "GET", "User-Agent", "Mozilla/5.0 (compatible; Googlebot/2.1)", "0"},
                   {"Slack's preview", "GET", "User-Agent", "Slackbot-LinkExpanding 1.0", "0"},
                   {"WhatsApp's preview", "GET", "User-Agent", "WhatsApp/2.23.20.0", "0"}});
    }
    void whatCountsAsAClick() {
        QFETCH(QString, method);
        QFETCH(QString, header);
        QFETCH(QString, value);
        TestServer server;
        const QByteArray code = server.shorten("https://example.org/");
        const Headers headers{{header.toUtf8(), value.toUtf8()}};
        QCOMPARE(HttpConnection(server.port()).request(method.toUtf8(), '/' + code, headers).status, 302);
        server.stop(); // which saves every click, so 0 can't mean "not yet"
        server.start();
        QTEST(QString::number(server.clicks(code)), "expected");
    }

    void everyConcurrentClickIsCountedOnce() {
        const TestServer server;
        const QByteArrayList codes{server.shorten(numbered(0)), server.shorten(numbered(1))};
        Crowd(8, [&](int member) {
            HttpConnection connection(server.port());
            for (int i = 0; i < 500; ++i) connection.request("GET", '/' + codes[member < 6 ? 0 : 1]);
            return false;
        }).wait();
        QTRY_COMPARE_WITH_TIMEOUT(server.clicks(codes[0]), 3000, patience);
        QTRY_COMPARE_WITH_TIMEOUT(server.clicks(codes[1]), 1000, patience);
    }
};

QTEST_GUILESS_MAIN(VisitTest)
#include "VisitTest.moc"
