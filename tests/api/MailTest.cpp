#include "server/base/MailSettings.h"
#include "tests/support/Fixtures.h"
#include "tests/support/MailServer.h"
#include "tests/support/Notices.h"
#include "tests/support/Receiver.h"
#include "tests/support/TestServer.h"

#include <QTest>

using namespace waypost;
using namespace waypost::test;
using namespace std::chrono_literals;

namespace {

// A row that fails stays as it is.
QStringList sendingTo(const QString& url, const QStringList& more = {}) {
    return QStringList{"mail.url=" + url, "mail.from=links@example.org", "base_url=https://go.example.org",
                       "outbox.retry_base=1h"} +
           more;
}

QStringList sendingTo(const MailServer& smtp, const QStringList& more = {}) {
    return sendingTo(QString(), smtp.settings() + more);
}

int create(const Api& server, const Colleague& owner, const QString& alias, QJsonObject link = {}) {
    link.insert("custom_alias", alias);
    link.insert("long_url", page(alias));
    return server.call("POST", "/urls", link, owner.key).status;
}

} // namespace

class MailTest : public QObject {
    Q_OBJECT

private slots:
    void anOwnerHearsOfNewLinksUnlessTheyOptOut() {
        const MailServer smtp;
        const TestServer server(sendingTo(smtp));
        const Colleague owner = addColleague(server, "owner");
        addAlias(server, "no-address");
        QCOMPARE(create(server, owner, "one"), 201);
        QCOMPARE(create(server, owner, "one"), 409);
        const QJsonObject batch =
            jsonObject("{'items': [{'long_url': 'https://example.org/', 'custom_alias': 'two'}, {},"
                       "{'long_url': 'https://example.org/', 'custom_alias': 'three'}]}");
        Headers once = owner.key;
        once.insert("Idempotency-Key", "batch");
        for (int time = 0; time < 2; ++time)
            QCOMPARE(server.call("POST", "/urls/batch", batch, once).status, 200);
        QCOMPARE(server.call("PATCH", owner.path, {{"mail_on_create", false}}, owner.key).status, 200);
        QCOMPARE(create(server, owner, "quiet"), 201);

        COMPARE_SOON(outboxCounts(server), "0 0 0 2");
        QCOMPARE(smtp.accepted("to subject"), "owner@example.org Your 2 new short links, "
                                              "owner@example.org Your short link https://go.example.org/one");
        QVERIFY(smtp.accepted("text").contains("https://go.example.org/two\nhttps://go.example.org/three\n"));
    }

    void anExpiryIsForetoldOnceAndAnnouncedOnce() {
        const MailServer smtp;
        const Receiver receiver;
        TestServer server(sendingTo(smtp, {Receiver::allowance}));
        addWebhook(server, receiver.url(), {"link.expired"});
        const Colleague owner = addColleague(server, "owner");
        const Colleague quiet = addColleague(server, "quiet");
        QCOMPARE(server.call("PATCH", owner.path, {{"mail_on_create", false}}).status, 200);
        QCOMPARE(
            server.call("PATCH", quiet.path, {{"mail_on_create", false}, {"mail_on_expiry", false}}).status,
            200);
        const auto inDays = [&](int days) {
            return QJsonObject{{"expiry_date", formatTime(server.clock().now() + days * 24h)}};
        };
        QCOMPARE(create(server, owner, "soon", inDays(5)), 201);
        QCOMPARE(create(server, owner, "revoked", inDays(5)), 201);
        QCOMPARE(create(server, quiet, "untold", inDays(5)), 201);
        QCOMPARE(create(server, owner, "far", inDays(100)), 201);
        QCOMPARE(revoke(server, "revoked"), "200 confirmed");

        const QString warning = "owner@example.org Your short link https://go.example.org/soon expires soon";
        server.clock().step(3 * 24h);
        COMPARE_SOON(outboxCounts(server), "0 0 0 1");
        QCOMPARE(smtp.accepted("to subject"), warning);
        server.stop();
        server.start();
        server.clock().step(3 * 24h);
        COMPARE_SOON(receiver.accepted("type data.short_code data.status"),
                     "link.expired soon expired, link.expired untold expired");

        // A new expiry gets a warning of its own.
        QCOMPARE(server.call("PATCH", "/urls/soon", inDays(1)).status, 200);
        COMPARE_SOON(outboxCounts(server), "0 0 0 4");
        QCOMPARE(smtp.accepted("to subject"), warning + ", " + warning);
        QCOMPARE(eachItem(server.call("GET", "/audit?action=link.expired"), "actor"), "Waypost Waypost");
    }

    void linksThatAreNearlyDueShareAWarningAndARestoredOneGetsItsOwn() {
        const MailServer smtp;
        TestServer server(sendingTo(smtp, {}));
        const Colleague owner = addColleague(server, "owner");
        QCOMPARE(server.call("PATCH", owner.path, {{"mail_on_create", false}}).status, 200);
        const auto in = [&](std::chrono::hours time) {
            return QJsonObject{{"expiry_date", formatTime(server.clock().now() + time)}};
        };
        QCOMPARE(create(server, owner, "first", in(80h)), 201);
        QCOMPARE(create(server, owner, "near", in(85h)), 201);
        QCOMPARE(create(server, owner, "revoked", in(80h)), 201);
        QCOMPARE(create(server, owner, "far", in(100h)), 201);
        QCOMPARE(revoke(server, "revoked"), "200 confirmed");
        server.clock().step(9h);
        COMPARE_SOON(outboxCounts(server), "0 0 0 1");
        const QString text = smtp.accepted("text");
        QVERIFY2(text.contains("/first") && text.contains("/near") && !text.contains("/far") &&
                     !text.contains("/revoked"),
                 qUtf8Printable(text));

        QCOMPARE(server.call("POST", "/urls/revoked/restore").status, 200);
        COMPARE_SOON(outboxCounts(server), "0 0 0 2");
        QVERIFY(smtp.accepted("subject").contains("/revoked expires soon"));
    }

    void titlesAndNamesStayText_data() {
        textTable({"name", "alias", "title"},
                  {{"markup", "Links, Inc.; to: all", "plain",
                    "<script>alert(1)</script> &amp; Bcc: x@example.org"},
                   {"encodings", "=?UTF-8?B?QQ==?=", "a_b", "=?UTF-8?B?QQ==?= =0D=0A %0D%0A 100% ="},
                   {"other scripts", "Größe 短い 🦊 and a long tail", "短いリンク",
                    "Größe 🦊" + QString(200, u'é')},
                   {"dots where lines are cut", "A.", "dots", QString(400, u'.')}});
    }
    void titlesAndNamesStayText() {
        QFETCH(QString, name);
        QFETCH(QString, alias);
        QFETCH(QString, title);
        const MailServer smtp;
        const TestServer server(sendingTo(smtp, {"mail.from=" + name + " <links@example.org>"}));
        QCOMPARE(create(server, addColleague(server, "owner"), alias, {{"title", title}}), 201);
        COMPARE_SOON(outboxCounts(server), "0 0 0 1");

        const QJsonObject mail = smtp.mails().value(0);
        QCOMPARE(valuesOf(mail, "to type defects headers"),
                 "owner@example.org text/plain 0 Date From To Subject Message-ID Auto-Submitted MIME-Version "
                 "Content-Type Content-Transfer-Encoding");
        QCOMPARE(valuesOf(mail, "from").remove(u'"'), name + " <links@example.org>");
        QCOMPARE(valuesOf(mail, "subject"),
                 "Your short link " + eachItem(server.call("GET", "/urls"), "short_url"));
        QCOMPARE(valuesOf(mail, "text").section("  Title: ", 1).section(u'\n', 0, 0), title);
        QVERIFY(mail["longest_line"].toInt() <= 998);
    }

    void aReplyDecidesTheRowsFate_data() {
        textTable({"reply", "fate"}, {{"4xx to the mail", "451 Try later", "retrying"},
                                      {"4xx to the recipient", "RCPT 450 Mailbox busy", "retrying"},
                                      {"5xx to the mail", "554 Looks like spam", "dead"},
                                      {"5xx to the recipient", "RCPT 550 No such user", "dead"}});
    }
    void aReplyDecidesTheRowsFate() {
        QFETCH(QString, reply);
        QFETCH(QString, fate);
        const MailServer smtp;
        smtp.answer(reply.toLatin1());
        const TestServer server(sendingTo(smtp));
        const QByteArray row = queueTest(server, "mail");
        QCOMPARE(settled(server, row, "state attempts last_error"), fate + " 1 " + reply.remove("RCPT "));

        smtp.recover();
        QCOMPARE(server.call("POST", row + "/retry").status, 200);
        QCOMPARE(settled(server, row, "state attempts history.0.answer"), "delivered 2 250 OK");
        QCOMPARE(smtp.accepted("to"), "test@example.org");
        for (const QJsonObject& mail : smtp.mails())
            QCOMPARE(valuesOf(mail, "id"), u'<' + settled(server, row, "id") + "@example.org>");
    }

    void anUnknownOutcomeIsRepeatedWithTheSameId() {
        const MailServer smtp;
        smtp.stall();
        const TestServer server(sendingTo(smtp, {"outbox.timeout=2s", "outbox.retry_base=10ms"}));
        const QByteArray row = queueTest(server, "mail");
        QVERIFY(eventually([&] { return smtp.mails().size() >= 2; }));
        smtp.recover();
        QCOMPARE(settled(server, row, "state"), "delivered");
        for (const QJsonObject& mail : smtp.mails()) QCOMPARE(mail, smtp.mails().first());
    }

    void aLateVerdictIsNotTakenForTheNextMails() {
        const MailServer smtp;
        smtp.stall();
        const TestServer server(sendingTo(smtp, {"outbox.timeout=2s"}));
        QCOMPARE(settled(server, queueTest(server, "mail"), "state"), "retrying");
        // The first connection still owes its verdict, so only a new one gets this mail through.
        const QByteArray next = queueTest(server, "mail");
        QVERIFY(eventually([&] { return smtp.mails().size() == 2; }));
        QCOMPARE(valuesOf(smtp.mails().last(), "id"), u'<' + settled(server, next, "id") + "@example.org>");
    }

    void aStalledMailHoldsUpNeitherTheNextNorAStop() {
        const MailServer smtp;
        smtp.stall();
        Daemon server(sendingTo(smtp, {"outbox.timeout=10m"}));
        QVERIFY(server.start());
        for (int mails = 1; mails <= 2; ++mails) {
            queueTest(server, "mail");
            QVERIFY(eventually([&] { return smtp.mails().size() == mails; }));
        }
        QCOMPARE(server.stop(), 0);
        QVERIFY(server.start());
        QCOMPARE(outboxCounts(server), "0 2 0 0");
    }

    void theServerIsVerifiedAndTheLoginSent_data() {
        const QString login = "user:p%40ss@127.0.0.1";
        textTable(
            {"security", "url", "authority", "fate", "cause"},
            {{"STARTTLS", "starttls", "smtp://" + login, "server", "delivered", "250"},
             {"TLS", "tls", "smtps://" + login, "server", "delivered", "250"},
             {"STARTTLS, another authority", "starttls", "smtp://" + login, "other", "retrying",
              "certificate"},
             {"TLS, another authority", "tls", "smtps://" + login, "other", "retrying", "certificate"},
             {"the system's authorities", "tls", "smtps://" + login, "", "retrying", "certificate"},
             {"another name", "tls", "smtps://user:p%40ss@localhost", "server", "retrying", "localhost"},
             {"a wrong password", "starttls", "smtp://user:wrong@127.0.0.1", "server", "dead", "535"},
             {"no login", "starttls", "smtp://127.0.0.1", "server", "dead", "530"}});
    }
    void theServerIsVerifiedAndTheLoginSent() {
        QFETCH(QString, security);
        QFETCH(QString, url);
        QFETCH(QString, authority);
        QFETCH(QString, fate);
        QFETCH(QString, cause);
        const MailServer smtp(security, "user:p@ss");
        url += u':' + QString::number(smtp.port());
        if (!authority.isEmpty()) url += "?cacert=" + smtp.certificate(authority);
        const TestServer server(sendingTo(url, {"log.level=debug"}));
        const QString result = settled(server, queueTest(server, "mail"), "state history.0.answer");
        QVERIFY2(result.startsWith(fate) && result.contains(cause), qUtf8Printable(result));
        QCOMPARE(smtp.accepted("tls authenticated"), fate == "delivered" ? QString("true true") : QString());
        const QByteArray shown = server.log() + server.call("GET", "/ops/outbox").body;
        QVERIFY(!shown.contains("p@ss") && !shown.contains("p%40ss"));
    }

    void beyondLoopbackNothingGoesInTheClearUnasked() {
        QCOMPARE(MailUrl::parse("smtp://mail.example.org").value().startTls, MailUrl::Tls::Required);
        QCOMPARE(MailUrl::parse("smtp://mail.example.org?tls=off").value().startTls, MailUrl::Tls::Off);
        QVERIFY(!MailUrl::parse("http://mail.example.org/emails"));
    }

    void theMailApi_data() {
        textTable(
            {"status", "name", "fate"},
            {{"the same key is still being worked on", "409", "concurrent_idempotent_requests", "retrying"},
             {"the key was used for another mail", "409", "invalid_idempotent_request", "dead"},
             {"a bad mail", "422", "validation_error", "dead"},
             {"too many", "429", "rate_limit_exceeded", "retrying"},
             {"its own failure", "500", "internal_server_error", "retrying"}});
    }
    void theMailApi() {
        QFETCH(QString, status);
        QFETCH(QString, name);
        Receiver provider;
        provider.answer(status.toInt(), {}, R"({"name": ")" + name.toUtf8() + R"("})");
        const TestServer server(sendingTo(provider.url("/emails"), {"mail.api_key=re_123"}));
        const QByteArray row = queueTest(server, "mail");
        QTEST(settled(server, row, "state"), "fate");
        provider.recover();
        QCOMPARE(server.call("POST", row + "/retry").status, 200);
        QCOMPARE(settled(server, row, "state attempts"), "delivered 2");

        QCOMPARE(provider.accepted("from to.0 subject"),
                 "links@example.org test@example.org A test from Waypost");
        for (const Receiver::Request& request : provider.requests()) {
            QCOMPARE(request.target + ' ' + request.headers["authorization"], "/emails Bearer re_123");
            QCOMPARE("/ops/outbox/" + request.headers["idempotency-key"], row);
            QCOMPARE(request.body, provider.requests().first().body);
        }
    }

    void anEraseLeavesTheDestinationNowhere() {
        const MailServer smtp;
        Receiver echoing;
        echoing.answerWith([](const Receiver::Request& request) { return Reply{500, {}, request.body}; });
        TestServer server(sendingTo(smtp, {Receiver::allowance}));
        addWebhook(server, echoing.url(), {"link.created", "link.revoked"});
        const Colleague owner = addColleague(server, "owner");
        const QJsonObject link{
            {"custom_alias", "a"}, {"long_url", page("private-page")}, {"title", "Private title"}};
        QCOMPARE(server.call("POST", "/urls", link, owner.key).status, 201);
        QCOMPARE(create(server, owner, "bystander"), 201);
        COMPARE_SOON(outboxCounts(server), "0 2 0 2");
        QVERIFY(server.everythingStored().contains("private-page"));

        QCOMPARE(server.call("DELETE", "/urls/a?erase=true").status, 200);
        COMPARE_SOON(outboxCounts(server), "0 2 0 1");
        QCOMPARE(valuesOf(echoing.requests().last().json(), "type data.erased data.long_url"),
                 "link.revoked true null");
        server.stop();
        const QByteArray left = server.everythingStored() + server.log();
        QVERIFY(!left.contains("private-page") && !left.contains("Private title"));
    }
};

QTEST_GUILESS_MAIN(MailTest)
#include "MailTest.moc"
