#include "tests/api/ServedRoutes.h"
#include "tests/support/Crowd.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Links.h"
#include "tests/support/MailServer.h"
#include "tests/support/Notices.h"
#include "tests/support/Receiver.h"
#include "tests/support/TestServer.h"

#include <QTest>

using namespace waypost::test;

namespace {

constexpr const char* marker = "xyzzy";

QString secret() {
    return "https://xyzzy.example/xyzzy?xyzzy";
}

bool leaks(const Reply& reply) {
    return (reply.body + reply.headers.values().join()).contains(marker);
}

void addProtected(const Api& server, const QString& code, const QString& options) {
    QJsonObject link = jsonObject(options);
    link.insert("custom_alias", code);
    server.shorten(secret(), link);
}

// Every route that only reads, about the link "Plan" and each row of the outbox, and each way to search.
QByteArrayList everyRead(const Api& server) {
    QByteArrayList targets{"/Plan+",
                           "/api/v1/urls?password_hashes=true",
                           "/api/v1/urls?sort=clicks",
                           "/api/v1/urls?tag=plans",
                           "/api/v1/urls?q=plan",
                           "/api/v1/urls/Plan/stats?format=csv"};
    const QStringList deliveries = eachItem(server.call("GET", "/ops/outbox"), "id").split(u' ');
    for (const QString& route : servedRoutes().filter("GET ")) {
        const QString target = route.section(u' ', 1).replace("{code}", "Plan");
        for (const QString& id : route.contains("outbox/") ? deliveries : QStringList{"1", "2"})
            targets << QString(target).replace("{id}", id).toUtf8();
    }
    return targets;
}

} // namespace

// Links with a password or a click limit.
class ProtectionTest : public QObject {
    Q_OBJECT

private slots:
    void onlyTheRightPasswordOpensALink() {
        const TestServer server;
        addProtected(server, "plan", "{'password': 'cr\u00e8me & tea', 'redirect_status': 308}");
        const QByteArray right = "password=cr%C3%A8me+%26+tea";
        const Reply form = server.visit("plan");
        QVERIFY(form.body.contains("name=\"password\""));
        QCOMPARE(form.headers["cache-control"] + ' ' + form.headers["x-robots-tag"], "no-store noindex");
        for (const char* wrong :
             {"", "password=", "password=CR%C3%A8me+%26+tea", "password=cr%C3%A8me+&+tea"})
            QCOMPARE(landing(submit(server, "plan", wrong)), "403");
        // With its own 308, a browser would send the password on to the destination.
        const Reply opened = submit(server, "plan", right);
        QCOMPARE(landing(opened), "303 " + secret());
        QCOMPARE(opened.headers["cache-control"], "no-store");
        QCOMPARE(submit(server, "plan", "password=cre%CC%80me+%26+tea").status, 303);
        QCOMPARE(landing(server.visit("plan")), "200");
        COMPARE_SOON(QString::number(server.clicks("plan")), "2");

        const QByteArray written = server.everythingStored() + server.log();
        QVERIFY(written.contains("$argon2id$") && !written.contains("& tea"));
        QCOMPARE(valuesOf(server.call("GET", "/urls/plan"), "has_password password_hash"), "true missing");

        QCOMPARE(server.call("PATCH", "/urls/plan", {{"password", "new"}}).status, 200);
        QCOMPARE(landing(submit(server, "plan", right)), "403");
        QCOMPARE(revoke(server, "plan"), "200 confirmed");
        QCOMPARE(landing(submit(server, "plan", "password=new")), "410");
        QCOMPARE(server.call("POST", "/urls/plan/restore").status, 200);
        QCOMPARE(server.call("PATCH", "/urls/plan", {{"password", QJsonValue()}}).status, 200);
        QCOMPARE(landing(server.visit("plan")), "308 " + secret());
    }

    void badOptionsAreRefused() {
        const TestServer server;
        const auto create = [&](const char* field, const QJsonValue& value) {
            return outcome(
                server.call("POST", "/urls", {{"long_url", secret()}, {QLatin1String(field), value}}));
        };
        for (const QString& password : {QString(""), QString("two\nlines"), QString(257, u'a')})
            QCOMPARE(create("password", password), "400 invalid_password password");
        QCOMPARE(create("max_clicks", 0), "400 invalid_max_clicks max_clicks");
    }

    void noSpellingMethodOrHostGetsRoundThePage_data() {
        textTable({"options"}, {{"a password", "{'password': 'right'}"}, {"a limit", "{'max_clicks': 1}"}});
    }
    void noSpellingMethodOrHostGetsRoundThePage() {
        QFETCH(QString, options);
        const TestServer server;
        QCOMPARE(server.call("POST", "/domains", {{"host", "go.example"}}).status, 201);
        // Cached as an ordinary link first.
        addProtected(server, "plan", "{}");
        QCOMPARE(server.visit("plan", {{"Purpose", "prefetch"}}).status, 302);
        QCOMPARE(server.call("PATCH", "/urls/plan", jsonObject(options)).status, 200);
        for (const QByteArray target :
             {"/plan", "/PLAN", "/plan+", "/plan%2B", "/plan/", "/plan.", "/%70lan", "/plan?password=right"})
            for (const char* method : {"GET", "HEAD"})
                for (const QByteArray& host : QByteArrayList{"localhost", "unknown.example", "go.example"}) {
                    const Reply reply =
                        HttpConnection(server.port()).request(method, target, {{"Host", host}});
                    QCOMPARE(reply.status, host == "go.example" ? 404 : 200);
                    QVERIFY2(!leaks(reply), target.constData());
                }
        QCOMPARE(landing(submit(server, "plan", "password=right", {{"Host", "go.example"}})), "404");
        QCOMPARE(landing(submit(server, "PLAN+", "password=right")), "303 " + secret());
        COMPARE_SOON(QString::number(server.clicks("plan")), "1");
    }

    void wrongPasswordsAreLimitedForEachLinkAndAddress() {
        const TestServer server({"limits.auth=3/1h"});
        addProtected(server, "plan", "{'password': 'right'}");
        addProtected(server, "other", "{'password': 'right'}");
        for (int visit = 0; visit < 5; ++visit)
            QCOMPARE(submit(server, "plan", "password=right").status, 303);
        for (const char* spelling : {"plan", "PLAN+", "Plan/"})
            QCOMPARE(submit(server, spelling, "password=wrong").status, 403);

        const Reply refused = submit(server, "pLAN", "password=right",
                                     {{"Host", "unknown.example"}, {"X-Forwarded-For", "203.0.113.9"}});
        QCOMPARE(landing(refused), "429");
        QVERIFY(refused.headers["retry-after"].toInt() > 0);
        QCOMPARE(submit(server, "other", "password=right").status, 303);
        QCOMPARE(submit(server, "plan", "password=right", {}, "127.0.0.2").status, 303);

        QCOMPARE(reported(server, "limiter", "items.0.key items.0.remaining"), "127.0.0.1 /plan 0");
        QCOMPARE(server.call("POST", "/ops/limiter/reset", {{"key", "127.0.0.1 /plan"}}).status, 200);
        QCOMPARE(submit(server, "plan", "password=right").status, 303);
    }

    void wrongPasswordsAtOnceGetNoMoreAttempts() {
        const TestServer server({"limits.auth=3/1h"});
        addProtected(server, "plan", "{'password': 'right'}");
        std::atomic<int> judged = 0;
        Crowd(12, [&](int /*member*/) {
            if (submit(server, "plan", "password=wrong").status == 403) ++judged;
            return false;
        }).wait();
        QCOMPARE(judged.load(), 3);
    }

    void aLimitIsExactAndCanBeRaised() {
        TestServer server;
        addProtected(server, "plan", "{'max_clicks': 10}");
        std::atomic<int> redirected = 0;
        std::atomic<int> turnedAway = 0;
        Crowd(50, [&](int /*member*/) {
            const int status = submit(server, "plan").status;
            if (status == 303) ++redirected;
            if (status == 410) ++turnedAway;
            return false;
        }).wait();
        QCOMPARE(redirected.load(), 10);
        QCOMPARE(turnedAway.load(), 40);
        QVERIFY(server.visit("plan").body.contains("used up"));
        QCOMPARE(eachItem(server.call("GET", "/urls?status=used_up"), "status clicks"), "used_up 10");
        QCOMPARE(eachItem(server.call("GET", "/urls?status=active"), "status"), "");

        server.stop();
        server.start();
        QCOMPARE(valuesOf(server.call("GET", "/urls/plan/stats"), "clicks"), "10");
        QCOMPARE(valuesOf(server.call("PATCH", "/urls/plan", {{"max_clicks", 11}}), "status clicks"),
                 "active 10");
        QCOMPARE(submit(server, "plan").status, 303);
        QCOMPARE(landing(submit(server, "plan")), "410");
    }

    void aWrongPasswordSpendsNoClick() {
        const TestServer server;
        addProtected(server, "plan", "{'max_clicks': 1, 'password': 'right'}");
        QCOMPARE(landing(submit(server, "plan", "password=wrong")), "403");
        QCOMPARE(landing(submit(server, "plan", "password=right")), "303 " + secret());
        QCOMPARE(landing(submit(server, "plan", "password=right")), "410");
    }

    void theDestinationReachesOnlyItsOwnerAndAdmins_data() { noSpellingMethodOrHostGetsRoundThePage_data(); }
    void theDestinationReachesOnlyItsOwnerAndAdmins() {
        QFETCH(QString, options);
        const MailServer mail;
        const Receiver receiver;
        const TestServer server(mail.settings() << Receiver::allowance);
        addWebhook(server, receiver.url());
        const Headers admin = bearer(QString::fromLatin1(Api::adminKey));
        const Headers owner = addColleague(server, "owner").key;
        const Headers member = addColleague(server, "member").key;
        const Headers viewer = addColleague(server, "viewer", "viewer").key;
        // Protected only later, so that its history and first notices are those of an ordinary link.
        QJsonObject link = jsonObject("{'custom_alias': 'Plan', 'tags': ['plans']}");
        link.insert("long_url", secret() + "-first");
        QCOMPARE(server.call("POST", "/urls", link, owner).status, 201);
        QJsonObject edit = jsonObject(options);
        edit.insert("long_url", secret());
        QCOMPARE(server.call("PATCH", "/urls/Plan", edit, owner).status, 200);
        COMPARE_SOON(outboxCounts(server), "0 0 0 3");

        const QByteArrayList targets = everyRead(server);
        const auto leakingTo = [&](const Headers& key) {
            QByteArrayList found;
            for (const QByteArray& target : targets)
                if (leaks(HttpConnection(server.port()).request("GET", target, key))) found << target;
            return found.join(' ');
        };
        QVERIFY(leakingTo(owner).contains("/urls/Plan/history"));
        QVERIFY(leakingTo(admin).contains("/ops/outbox/"));
        QCOMPARE(leakingTo(member), "");
        QCOMPARE(leakingTo(viewer), "");
        // A search that found it would confirm a guess.
        for (const QByteArray& query : QByteArrayList{"q=xyzzy", "host=xyzzy.example"}) {
            const auto foundBy = [&](const Headers& key) {
                return eachItem(server.call("GET", "/urls?" + query, {}, key), "short_code");
            };
            QCOMPARE(QStringList({foundBy(admin), foundBy(owner), foundBy(member), foundBy(viewer)}),
                     QStringList({"Plan", "Plan", "", ""}));
        }
        for (const Reply& refusal :
             {server.call("PATCH", "/urls/Plan", {}, member), server.call("DELETE", "/urls/Plan", {}, member),
              server.call("POST", "/urls/Plan/restore", {}, member),
              server.call("POST", "/urls/bulk", jsonObject("{'links': ['Plan'], 'action': 'restore'}"),
                          member),
              server.call("POST", "/urls", itemFor("plan"), member)})
            QVERIFY2(refusal.body.contains("\"detail\"") && !leaks(refusal), refusal.body.constData());

        // Opening the link up must not show where it led while it was protected.
        const QJsonObject opened{
            {"long_url", page("open")}, {"password", QJsonValue()}, {"max_clicks", QJsonValue()}};
        QCOMPARE(server.call("PATCH", "/urls/Plan", opened, owner).status, 200);
        QCOMPARE(leakingTo(member) + leakingTo(viewer), "");
    }

    void anEraseLeavesNothingOfIt() {
        const MailServer mail;
        const Receiver receiver;
        const TestServer server(mail.settings() << Receiver::allowance);
        addWebhook(server, receiver.url());
        Headers owner = addColleague(server, "owner").key;
        owner.insert("Idempotency-Key", "once");
        QJsonObject link =
            jsonObject("{'custom_alias': 'plan', 'title': 'xyzzy', 'tags': ['xyzzy'], 'password': 'right'}");
        link.insert("long_url", secret() + "-first");
        QCOMPARE(server.call("POST", "/urls", link, owner).status, 201);
        QCOMPARE(server.call("PATCH", "/urls/plan", {{"long_url", secret()}}).status, 200);
        QCOMPARE(submit(server, "plan", "password=right").status, 303);
        COMPARE_SOON(outboxCounts(server), "0 0 0 3");
        QVERIFY(server.everythingStored().contains(marker));

        QCOMPARE(server.call("DELETE", "/urls/plan?erase=true").status, 200);
        const QByteArray left = server.everythingStored() + server.log();
        QVERIFY(!left.contains(marker));
        QVERIFY(!left.contains("$argon2id$"));
        QVERIFY(!leaks(server.call("POST", "/urls", link, owner)));
        QCOMPARE(landing(submit(server, "plan", "password=right")), "410");
    }
};

QTEST_GUILESS_MAIN(ProtectionTest)
#include "ProtectionTest.moc"
