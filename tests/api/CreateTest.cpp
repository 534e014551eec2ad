#include "tests/support/Answers.h"
#include "tests/support/Crowd.h"
#include "tests/support/Fixtures.h"
#include "tests/support/TestServer.h"

#include <QTest>

using namespace waypost;
using namespace waypost::test;
using namespace std::chrono_literals;

namespace {

// To https://example.org/a, unless `fields` says otherwise.
Reply create(const Api& server, QJsonObject fields = {}, const Headers& headers = {}) {
    if (!fields.contains("long_url")) fields.insert("long_url", "https://example.org/a");
    return server.call("POST", "/urls", fields, headers);
}

QJsonObject batchOf(int size) {
    QJsonArray items;
    for (int i = 0; i < size; ++i)
        items.append(QJsonObject{{"long_url", "https://example.org/" + QString::number(i)}});
    return {{"items", items}};
}

QStringList makeCodes(const Api& server, int count) {
    return eachItem(server.call("POST", "/urls/batch", batchOf(count)), "link.short_code").split(u' ');
}

qsizetype linkCount(const Api& server) {
    return server.call("GET", "/urls?limit=1000")["items"].toArray().size();
}

QList<Reply> race(const std::function<Reply(int client)>& request) {
    std::vector<Reply> replies(64);
    Crowd(static_cast<int>(replies.size()), [&](int client) {
        replies[client] = request(client);
        return false;
    }).wait();
    return {replies.begin(), replies.end()};
}

} // namespace

class CreateTest : public QObject {
    Q_OBJECT

private slots:
    void answersWithTheLink() {
        const TestServer server;
        const Reply reply = create(server, {{"custom_alias", "my-link"},
                                            {"expiry_date", "2131-01-01"},
                                            {"title", " Launch "},
                                            {"redirect_status", 307}});
        QCOMPARE(reply.status, 201);
        QCOMPARE(valuesOf(reply, "short_url short_code"), server.url() + "/my-link my-link");
        QCOMPARE(valuesOf(reply, "long_url expires_at title status version clicks alias revoked_at"),
                 "https://example.org/a 2131-01-01T00:00:00Z Launch active 1 0 true null");
        QCOMPARE(reply.location(), "urls/my-link");
        QCOMPARE(server.call("GET", "/urls/my-link").json(), reply.json());
        QCOMPARE(landing(server.visit("my-link")), "307 https://example.org/a");
    }

    void shortUrlsComeFromTheSettingAlone() {
        const TestServer server({"base_url=https://go.example/s"});
        const Reply reply = create(server, {{"custom_alias", "a"}}, {{"X-Forwarded-Host", "other.example"}});
        QCOMPARE(valuesOf(reply, "short_url"), "https://go.example/s/a");
        for (const QString& own : {reply["short_url"].toString(), server.url() + "/a"})
            QCOMPARE(outcome(create(server, {{"long_url", own}})), "400 own_short_link long_url");
    }

    void refusals_data() {
        textTable({"fields", "expected"},
                  {{"no destination", "{'long_url': null}", "400 missing_field long_url"},
                   {"no scheme", "{'long_url': 'example.org'}", "400 invalid_url long_url"},
                   {"a wrong type", "{'long_url': 7}", "400 invalid_field long_url"},
                   {"an unknown field", "{'alias': 'a'}", "400 unknown_field alias"},
                   {"an empty alias", "{'custom_alias': ''}", "400 invalid_alias custom_alias"},
                   {"a route's name", "{'custom_alias': 'Metrics'}", "400 invalid_alias custom_alias"},
                   {"a past expiry", "{'expiry_date': '2020-01-01'}", "400 expiry_in_past expiry_date"},
                   {"no offset", "{'expiry_date': '2131-01-01T10:00'}", "400 invalid_time expiry_date"},
                   {"two lines of title", R"({'title': 'a\nb'})", "400 invalid_title title"},
                   {"a long title", "{'title': '" + QString(501, u'a') + "'}", "400 invalid_title title"},
                   {"no redirect", "{'redirect_status': 200}", "400 invalid_redirect_status redirect_status"},
                   {"a fraction", "{'redirect_status': 301.5}", "400 invalid_field redirect_status"}});
    }
    void refusals() {
        QFETCH(QString, fields);
        const TestServer server;
        QTEST(outcome(create(server, jsonObject(fields))), "expected");
        QCOMPARE(linkCount(server), 0);
    }

    void anAliasIsTakenByAnyCodeWithItsLetters() {
        const TestServer server;
        const QString generated = create(server)["short_code"].toString();
        server.shorten("https://example.org/", {{"custom_alias", "Straße"}});
        for (const QString& alias :
             QStringList{"Straße", "STRASSE", generated.toUpper(), generated.toLower()})
            QCOMPARE(outcome(create(server, {{"custom_alias", alias}})), "409 alias_taken custom_alias");
    }

    void aCodeStaysReserved() {
        TestServer server;
        for (const QString& alias : QStringList{"expired", "revoked", "erased"})
            server.shorten("https://example.org/", {{"custom_alias", alias}, {"expiry_date", "2131-01-01"}});
        const QString soon = formatTime(server.clock().now() + 1h);
        QCOMPARE(server.call("PATCH", "/urls/expired", {{"expiry_date", soon}}).status, 200);
        QCOMPARE(server.call("DELETE", "/urls/revoked").status, 200);
        QCOMPARE(server.call("DELETE", "/urls/erased?erase=true").status, 200);
        server.clock().advance(2h);
        for (const QString& alias : QStringList{"expired", "revoked", "erased"})
            QCOMPARE(create(server, {{"custom_alias", alias}}).status, 409);
    }

    void sixtyFourClientsRacingForAnAliasGetOne201() {
        const TestServer server;
        QList<Reply> replies = race([&](int client) {
            return create(server, {{"long_url", "https://example.org/" + QString::number(client)},
                                   {"custom_alias", client % 2 == 0 ? "prize" : "PRIZE"}});
        });
        QCOMPARE(replies.removeIf([](const Reply& reply) { return reply.status == 409; }), 63);
        QCOMPARE(replies.first().status, 201);
        QCOMPARE(landing(server.visit("prize")), "302 " + valuesOf(replies.first(), "long_url"));
    }

    void reuse_data() {
        const QString reuse = "{'reuse': true}";
        textTable({"first", "second", "expected"},
                  {{"a plain link", "{}", reuse, "200"},
                   {"spelled otherwise", "{'long_url': 'HTTPS://Example.org/a'}", reuse, "200"},
                   {"only when asked", "{}", "{}", "201"},
                   {"not another path", "{'long_url': 'https://example.org/A'}", reuse, "201"},
                   {"not an alias", "{'custom_alias': 'a'}", reuse, "201"},
                   {"not one that expires", "{'expiry_date': '2131-01-01'}", reuse, "201"},
                   {"not a permanent one", "{'redirect_status': 301}", reuse, "201"},
                   {"not for an expiry", "{}", "{'reuse': true, 'expiry_date': '2131-01-01'}", "201"}});
    }
    void reuse() {
        QFETCH(QString, first);
        QFETCH(QString, second);
        const TestServer server;
        const Reply made = create(server, jsonObject(first));
        QCOMPARE(made.status, 201);
        const Reply again = create(server, jsonObject(second));
        QTEST(outcome(again), "expected");
        QCOMPARE(again["short_code"] == made["short_code"], again.status == 200);
    }

    void reuseSkipsARevokedLink() {
        const TestServer server;
        server.call("DELETE", "/urls/" + server.shorten("https://example.org/a"));
        QCOMPARE(create(server, {{"reuse", true}}).status, 201);
    }

    void aRetryGetsTheFirstAnswer() {
        TestServer server;
        const Headers once{{"Idempotency-Key", "order-17"}};
        const QJsonObject request{{"custom_alias", "a"},
                                  {"expiry_date", formatTime(server.clock().now() + 1h)}};
        const Reply first = create(server, request, once);
        QCOMPARE(server.call("PATCH", "/urls/a", {{"title", "Edited"}}).status, 200);
        server.stop();
        server.clock().advance(2h);
        server.start();

        const Reply retry = create(server, request, once);
        QCOMPARE(retry.status, 201);
        QCOMPARE(retry.body, first.body);
        QCOMPARE(outcome(create(server, {}, once)), "422 idempotency_key_reused Idempotency-Key");
        QCOMPARE(create(server, {}, {{"Idempotency-Key", QByteArray(256, 'k')}}).status, 400);
        QCOMPARE(linkCount(server), 1);
    }

    void simultaneousRetriesMakeOneLink() {
        const TestServer server;
        const QList<Reply> replies =
            race([&](int) { return create(server, {}, {{"Idempotency-Key", "k"}}); });
        for (const Reply& reply : replies) QCOMPARE(reply.body, replies.first().body);
        QCOMPARE(linkCount(server), 1);
    }

    void aBatchAnswersForEachItemInOrder() {
        const TestServer server;
        const QJsonObject batch = jsonObject("{'items': ["
                                             "{'long_url': 'https://example.org/1', 'custom_alias': 'one'},"
                                             "{'long_url': 'https://example.org/2', 'custom_alias': 'ONE'},"
                                             "{'long_url': 'nowhere'},"
                                             "17,"
                                             "{'long_url': 'https://example.org/3'},"
                                             "{'long_url': 'https://example.org/3', 'reuse': true}]}");
        const Headers once{{"Idempotency-Key", "k"}};
        const Reply reply = server.call("POST", "/urls/batch", batch, once);
        QCOMPARE(eachItem(reply, "status"), "201 409 400 400 201 200");
        QCOMPARE(eachItem(reply, "error.code"),
                 "missing alias_taken invalid_url invalid_field missing missing");
        QCOMPARE(landing(server.visit("one")), "302 https://example.org/1");
        QCOMPARE(server.call("POST", "/urls/batch", batch, once).body, reply.body);
        QCOMPARE(linkCount(server), 2);
    }

    void aBatchHoldsOneToAThousandItems() {
        const TestServer server;
        for (const int size : {0, 1001})
            QCOMPARE(outcome(server.call("POST", "/urls/batch", batchOf(size))), "400 invalid_field items");
        QCOMPARE(linkCount(server), 0);
    }

    void codesNeverRepeat_data() {
        textTable({"strategy", "pattern"}, {{"counter", "counter", "^[0-9A-Za-z]{7}$"},
                                            {"random", "random", "^[0-9A-Za-z]{7}$"},
                                            {"snowflake", "snowflake", "^[0-9A-Za-z]{11}$"}});
    }
    void codesNeverRepeat() {
        QFETCH(QString, strategy);
        QFETCH(QString, pattern);
        TestServer server({"codes.strategy=" + strategy});
        const Time began = server.clock().now();
        QStringList codes = makeCodes(server, 1000);
        server.clock().step(began - server.clock().now());
        codes += makeCodes(server, 1000);
        server.stop();
        server.start();
        server.clock().step(began - server.clock().now());
        codes += makeCodes(server, 1000);

        QCOMPARE(codes.filter(QRegularExpression(pattern)).size(), 3000);
        QCOMPARE(codes.removeDuplicates(), 0);
        for (int i = 0; i < codes.size(); i += 111)
            QCOMPARE(landing(server.visit(codes[i].toUtf8())),
                     "302 https://example.org/" + QString::number(i % 1000));
    }

    void aRestoredDatabaseDoesNotReissueTheCodesItLost() {
        TestServer server;
        server.stop();
        const QByteArray backup = server.backUp();
        server.start();
        QStringList codes = makeCodes(server, 1000);
        server.stop();
        server.restore(backup);
        server.clock().advance(1min);
        server.start();

        QCOMPARE(server.visit(codes.first().toUtf8()).status, 404);
        codes += makeCodes(server, 1000);
        QCOMPARE(codes.removeDuplicates(), 0);
    }
};

QTEST_GUILESS_MAIN(CreateTest)
#include "CreateTest.moc"
