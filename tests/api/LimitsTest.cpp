#include "tests/support/Answers.h"
#include "tests/support/Crowd.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Postgres.h"
#include "tests/support/RedisServer.h"
#include "tests/support/TestServer.h"

#include <QTest>

#include <deque>
#include <span>

using namespace waypost::test;
using namespace std::chrono_literals;

namespace {

using Fleet = std::deque<TestServer>;

Reply create(const Api& server, const Headers& headers = {}) {
    return server.call("POST", "/urls", {{"long_url", "https://example.org/"}}, headers);
}

// The statuses of creates that go to the nodes in turn.
QString creates(const Fleet& fleet, std::size_t count) {
    QStringList statuses;
    for (std::size_t i = 0; i < count; ++i)
        statuses << QString::number(create(fleet[i % fleet.size()]).status);
    return statuses.join(u' ');
}

// An item for each alias.
Reply batch(const Api& server, const QStringList& aliases, const Headers& headers = {}) {
    QJsonArray items;
    for (const QString& alias : aliases)
        items << QJsonObject{{"long_url", "https://example.org/"}, {"custom_alias", alias}};
    return server.call("POST", "/urls/batch", {{"items", items}}, headers);
}

Headers from(const QString& addresses) {
    return {{"X-Forwarded-For", addresses.toUtf8()}};
}

QString order(const Api& server, const QByteArray& action, const QString& body) {
    return outcome(server.call("POST", "/ops/limiter/" + action, jsonObject(body)));
}

} // namespace

class LimitsTest : public QObject {
    Q_OBJECT

    Postgres m_postgres;
    RedisServer m_redis;

    Fleet fleetOf(int size, const QStringList& settings) {
        const QStringList backends{"database.url=" + m_postgres.url(m_postgres.newDatabase()),
                                   "redis.url=" + m_redis.url(), "trusted_proxies=127.0.0.1"};
        Fleet fleet;
        for (int i = 0; i < size; ++i) fleet.emplace_back(backends + settings);
        return fleet;
    }

private slots:
    void theFourthCreateIsRefusedOnAnyNode_data() {
        textTable({"algorithm", "longestWait"}, {{"token bucket", "token_bucket", "20"},
                                                 {"fixed window", "fixed_window", "60"},
                                                 {"sliding log", "sliding_log", "60"}});
    }
    void theFourthCreateIsRefusedOnAnyNode() {
        QFETCH(QString, algorithm);
        QFETCH(QString, longestWait);
        const Fleet fleet = fleetOf(3, {"limits.create=3/1m", "limits.algorithm=" + algorithm});
        for (const auto& nodes : {std::array{0, 1, 2, 0}, std::array{1, 1, 1, 2}, std::array{2, 0, 2, 2}}) {
            for (const int node : std::span(nodes).first(3)) QCOMPARE(create(fleet[node]).status, 201);
            const Reply fourth = create(fleet[nodes.back()]);
            QCOMPARE(outcome(fourth), "429 rate_limited");
            const int wait = fourth.headers["retry-after"].toInt();
            QVERIFY(wait >= 1 && wait <= longestWait.toInt());
            QCOMPARE(eachItem(fleet[1].call("GET", "/ops/limiter"), "policy key remaining"),
                     "create account:1 0");
            QCOMPARE(order(fleet[0], "reset", "{'key': 'account:1'}"), "200");
        }
        QCOMPARE(fleet[0].call("GET", "/urls")["items"].toArray().size(), 9);
    }

    void theHeadersSayWhatRemainsAndWhenToReturn() {
        TestServer server({"limits.create=2/1d"});
        const Headers first = create(server).headers;
        QCOMPARE(first["ratelimit-policy"], "\"create\";q=2;w=86400");
        QCOMPARE(first["ratelimit"], "\"create\";r=1;t=43200");
        QCOMPARE(first["ratelimit-limit"] + ' ' + first["ratelimit-remaining"] + ' ' +
                     first["ratelimit-reset"],
                 "2 1 43200");
        QVERIFY(!create(server).headers.contains("retry-after"));

        const Headers refused = create(server).headers;
        QCOMPARE(refused["ratelimit"], "\"create\";r=0;t=" + refused["retry-after"]);
        server.clock().advance(std::chrono::seconds(refused["retry-after"].toInt()) - 10min);
        QCOMPARE(create(server).status, 429);
        server.clock().advance(10min);
        QCOMPARE(create(server).status, 201);
        QVERIFY(!create(TestServer()).headers.contains("ratelimit"));
    }

    void eachValidCreateSpendsOneAndARetryNone_data() {
        textTable({"redis"}, {{"in process", ""}, {"SQLite with Redis", m_redis.url()}});
    }
    void eachValidCreateSpendsOneAndARetryNone() {
        QFETCH(QString, redis);
        const TestServer server({"limits.create=5/1d", "redis.url=" + redis});
        const Headers once{{"Idempotency-Key", "once"}};
        const Reply first = create(server, once);
        QCOMPARE(create(server, once).headers["ratelimit-remaining"], "4");
        const Reply mixed = batch(server, {"a", "A", "not valid"});
        QCOMPARE(eachItem(mixed, "status"), "201 409 400");
        QCOMPARE(mixed.headers["ratelimit-remaining"], "2");

        const Headers again{{"Idempotency-Key", "again"}};
        const Reply part = batch(server, {"b", "c", "d"}, again);
        QCOMPARE(eachItem(part, "status"), "201 201 429");
        QVERIFY(part.headers["retry-after"].toInt() > 0);
        QCOMPARE(outcome(batch(server, {"e", "f"})), "429 rate_limited");
        QCOMPARE(create(server, once).body, first.body);
        QCOMPARE(server.call("GET", "/ops/limiter")["shared"].toBool(), !redis.isEmpty());

        QCOMPARE(order(server, "reset", "{'key': 'account:1', 'policy': 'create'}"), "200");
        const Reply rest = batch(server, {"b", "c", "d"}, again);
        QCOMPARE(eachItem(rest, "status"), "201 201 201");
        QCOMPARE(rest.headers["ratelimit-remaining"], "4");
    }

    void wrongKeysLockOutNoValidOne() {
        const TestServer server({"limits.auth=2/1d"});
        const auto guess = [&](const char* address) {
            return outcome(
                HttpConnection(server.port(), address).request("GET", "/api/v1/urls", bearer("wrong")));
        };
        QCOMPARE(outcome(server.visit("api/v1/urls")), "401 key_missing");
        QCOMPARE(guess("127.0.0.1"), "401 key_invalid");
        QCOMPARE(guess("127.0.0.1"), "401 key_invalid");
        QCOMPARE(guess("127.0.0.1"), "429 rate_limited");
        QCOMPARE(guess("127.0.0.2"), "401 key_invalid");
        QCOMPARE(create(server).status, 201);
    }

    void aFloodOfUnknownCodesLocksOutNoLink_data() { eachValidCreateSpendsOneAndARetryNone_data(); }
    void aFloodOfUnknownCodesLocksOutNoLink() {
        QFETCH(QString, redis);
        const TestServer server({"limits.miss=5/1d", "redis.url=" + redis});
        QByteArrayList codes;
        for (int i = 0; i < 20; ++i) codes << server.shorten("https://example.org/");
        QCOMPARE(server.call("POST", "/ops/cache/flush").status, 200);

        std::atomic<int> asked = 0;
        std::atomic<int> notFound = 0;
        std::atomic<int> refused = 0;
        {
            const Crowd flood(16, [&](int) {
                const Reply reply = server.visit("unknown" + QByteArray::number(++asked));
                notFound += reply.status == 404;
                refused += reply.status == 429 && reply.headers.contains("retry-after");
                return true;
            });
            QVERIFY(eventually([&] { return refused > 50; }));
            for (const QByteArray& code : std::as_const(codes)) QCOMPARE(server.visit(code).status, 302);
            QCOMPARE(HttpConnection(server.port(), "127.0.0.2").request("GET", "/other").status, 404);
            QCOMPARE(server.visit("robots.txt").status, 200);
        }
        QCOMPARE(notFound.load(), 5);
        QCOMPARE(refused.load(), asked - 5);
        QCOMPARE(server.call("GET", "/ops/cache")["local"]["misses"].toInt(), asked + 21);
        QVERIFY(!server.log().contains("127.0.0.2") && !server.everythingStored().contains("127.0.0.2"));
    }

    void whoIsCounted_data() {
        const QString proxies = "127.0.0.1, 10.0.0.0/8";
        textTable({"trusted", "header", "expected"},
                  {{"no proxy is trusted by default", "", "203.0.113.9", "127.0.0.1"},
                   {"nor one that is not listed", "10.0.0.0/8", "203.0.113.9", "127.0.0.1"},
                   {"a trusted one is believed", proxies, "203.0.113.9", "203.0.113.9"},
                   {"through a chain", proxies, "203.0.113.9, 10.1.1.1", "203.0.113.9"},
                   {"what the client wrote is not", proxies, "198.51.100.1, 203.0.113.9", "203.0.113.9"},
                   {"nonsense ends the chain", proxies, "203.0.113.9, unknown, 10.1.1.1", "10.1.1.1"},
                   {"a port is dropped", proxies, "203.0.113.9:4711", "203.0.113.9"},
                   {"mapped IPv4 is IPv4", proxies, "::ffff:203.0.113.9", "203.0.113.9"},
                   {"IPv6 counts by its /64", proxies, "2001:db8:1:2:3:4:5:6", "2001:db8:1:2::/64"},
                   {"also with a port", proxies, "[2001:db8:1:2::9]:4711", "2001:db8:1:2::/64"}});
    }
    void whoIsCounted() {
        QFETCH(QString, trusted);
        QFETCH(QString, header);
        const TestServer server({"limits.miss=1/1d", "trusted_proxies=" + trusted});
        QCOMPARE(server.visit("a", from(header)).status, 404);
        QCOMPARE(server.visit("b", from(header)).status, 429);
        QTEST(eachItem(server.call("GET", "/ops/limiter"), "key"), "expected");
    }

    void aResetReachesNodesThatCountAlone() {
        const Fleet fleet = fleetOf(2, {"limits.create=1/1d", "redis.url="});
        QCOMPARE(creates(fleet, 4), "201 201 429 429");
        QCOMPARE(order(fleet[0], "reset", "{'key': 'account:1', 'policy': 'miss'}"), "200");
        QCOMPARE(creates(fleet, 2), "429 429");
        QCOMPARE(order(fleet[0], "reset", "{'key': 'account:1'}"), "200");
        QCOMPARE(creates(fleet, 4), "201 201 429 429");
    }

    void aRangeHasNoBucketToReset() {
        const TestServer server;
        QCOMPARE(order(server, "reset", "{'key': '10.0.0.0/8'}"), "400 invalid_caller key");
        QCOMPARE(order(server, "reset", "{'key': '2001:db8::/64'}"), "200");
    }

    void rulesForAnAccountHoldOnEveryNode() {
        Fleet fleet = fleetOf(2, {"limits.create=1/1d"});
        QCOMPARE(order(fleet[0], "rules", "{'key': 'account:1', 'action': 'exempt'}"), "200");
        QCOMPARE(creates(fleet, 4), "201 201 201 201");
        QCOMPARE(order(fleet[0], "rules", "{'key': 'account:1', 'action': 'block'}"), "200");
        fleet[1].stop();
        fleet[1].start();
        QCOMPARE(outcome(create(fleet[1])), "429 caller_blocked");
        QCOMPARE(fleet[1].call("DELETE", "/ops/limiter/rules?key=account:1").status, 200);
        QCOMPARE(creates(fleet, 2), "201 429");
    }

    void theNarrowestRuleForAnAddressHoldsOnEveryNode() {
        Fleet fleet = fleetOf(2, {"limits.miss=1/1d"});
        TestServer& other = fleet[1];
        const QByteArray code = other.shorten("https://example.org/");
        QCOMPARE(order(fleet[0], "rules", "{'key': '2001:db8::/32', 'action': 'block', 'duration': '1h'}"),
                 "200");
        QCOMPARE(order(fleet[0], "rules", "{'key': '2001:db8:7::1', 'action': 'exempt'}"), "200");
        QCOMPARE(other.visit(code, from("2001:db8:1::1")).status, 429);
        QCOMPARE(other.visit(code, from("2001:db9::1")).status, 302);
        for (const char* unknown : {"a", "b"})
            QCOMPARE(other.visit(unknown, from("2001:db8:7::2")).status, 404);
        other.clock().step(1h);
        QCOMPARE(other.visit(code, from("2001:db8:1::1")).status, 302);
    }

    void aBadRuleIsRefused_data() {
        textTable({"body", "expected"},
                  {{"no caller", "{'key': 'admin', 'action': 'block'}", "400 invalid_caller key"},
                   {"no such account", "{'key': 'account:9', 'action': 'block'}", "404 account_not_found"},
                   {"no action", "{'key': '10.0.0.1'}", "400 missing_field action"},
                   {"no time", "{'key': '10.0.0.1', 'action': 'block', 'duration': '0s'}",
                    "400 invalid_duration duration"}});
    }
    void aBadRuleIsRefused() {
        QFETCH(QString, body);
        QTEST(order(TestServer(), "rules", body), "expected");
    }

    void whileRedisIsDown_data() {
        textTable({"choice", "expected"}, {{"each node has its share", "local", "201 201 201 201 429 429"},
                                           {"deny", "deny", "503 503 503 503 503 503"},
                                           {"allow", "allow", "201 201 201 201 201 201"}});
    }
    void whileRedisIsDown() {
        QFETCH(QString, choice);
        RedisServer redis;
        const Fleet fleet = fleetOf(2, {"limits.create=4/1d", "limits.miss=1/1d", "redis.url=" + redis.url(),
                                        "limits.on_redis_failure=" + choice});
        const auto allAre = [&](bool degraded) {
            return std::ranges::all_of(fleet, [&](const TestServer& node) {
                const Reply report = node.call("GET", "/ops/limiter");
                return report["scope"]["nodes"].toArray().size() == 2 &&
                       report["degraded"].isString() == degraded;
            });
        };
        QVERIFY(eventually([&] { return allAre(false); }));
        redis.kill();
        QTEST(creates(fleet, 6), "expected");
        QCOMPARE(fleet[0].visit("a").status, 404);
        QCOMPARE(fleet[0].visit("b").status, 429);
        QVERIFY(eventually([&] { return allAre(true); }));

        redis.start();
        QVERIFY(eventually([&] { return allAre(false); }));
        QCOMPARE(creates(fleet, 5), "201 201 201 201 429");
    }

    void countersMayHaveARedisOfTheirOwn() {
        RedisServer cache;
        const Fleet fleet = fleetOf(2, {"limits.create=3/1d", "limits.on_redis_failure=deny",
                                        "redis.url=" + cache.url(), "limits.redis_url=" + m_redis.url()});
        QCOMPARE(creates(fleet, 2), "201 201");
        QVERIFY(eventually([&] { return !cache.command({"KEYS", "*:link:*"}).isEmpty(); }));
        QCOMPARE(cache.command({"KEYS", "*:limit:*"}), "");
        cache.kill();
        QCOMPARE(creates(fleet, 2), "201 429");
    }
};

QTEST_GUILESS_MAIN(LimitsTest)
#include "LimitsTest.moc"
