#include "tests/support/Fixtures.h"
#include "tests/support/Links.h"
#include "tests/support/MailServer.h"
#include "tests/support/Notices.h"
#include "tests/support/Receiver.h"
#include "tests/support/TestServer.h"

#include <QTest>

using namespace waypost::test;
using namespace std::chrono_literals;

// The batch route with "import". Reading files is tested in tests/transfer.
class ImportTest : public QObject {
    Q_OBJECT

private slots:
    void keepsAllThatAnExportHolds() {
        const TestServer server;
        addColleague(server, "member");
        addAlias(server, "locked", {{"password", "right"}});
        const QJsonValue hash = server.call("GET", "/urls?password_hashes=true")["items"][0]["password_hash"];
        const Reply reply = importItems(
            server,
            {itemFor("Old", jsonObject("{'created_at': '2019-05-01T10:00:00Z', 'clicks': 41, 'owner': 2, "
                                       "'title': 'Sale', 'tags': ['x']}")),
             itemFor("old"), itemFor("Any", {{"alias", true}}),
             itemFor("past", {{"expiry_date", "2020-01-01"}}), itemFor("off", {{"status", "revoked"}}),
             itemFor("spent", {{"max_clicks", 2}, {"clicks", 2}}), itemFor("copy", {{"password_hash", hash}}),
             QJsonObject{{"custom_alias", "wiped"}, {"erased", true}}});
        QCOMPARE(eachItem(reply, "link.status"),
                 "active active active expired revoked used_up active revoked");
        QCOMPARE(valuesOf(server.call("GET", "/urls/Old"), "created_at clicks owner title tags"),
                 "2019-05-01T10:00:00Z 41 2 Sale [\"x\"]");
        QCOMPARE(landing(server.visit("Old")), redirectTo("Old"));
        QCOMPARE(landing(server.visit("old")), redirectTo("old"));
        QCOMPARE(landing(server.visit("OLD")), "404");
        QCOMPARE(landing(server.visit("ANY")), redirectTo("Any"));
        for (const char* code : {"past", "off", "spent", "wiped"})
            QCOMPARE(landing(server.visit(code)), "410");
        QCOMPARE(landing(submit(server, "copy", "password=wrong")), "403");
        QCOMPARE(landing(submit(server, "copy", "password=right")), "303 " + page("copy"));
        COMPARE_SOON(QString::number(server.clicks("Old")), "42");
    }

    void aBadItemFailsAlone_data() {
        textTable({"fields", "expected"},
                  {{"a date in the future", "{'created_at': '2999-01-01T00:00:00Z'}", "created_at"},
                   {"negative clicks", "{'clicks': -1}", "clicks"},
                   {"no such owner", "{'owner': 99}", "owner"},
                   {"another program's hash", "{'password_hash': '$2y$10$abcdefghijklmnopqrstuv'}",
                    "password_hash"},
                   {"a status without its cause", "{'status': 'expired'}", "status"},
                   {"no such domain", "{'domain': 'go.example'}", "domain"},
                   {"an unknown field", "{'colour': 'red'}", "colour"}});
    }
    void aBadItemFailsAlone() {
        QFETCH(QString, fields);
        const TestServer server;
        const Reply reply =
            importItems(server, {itemFor("a"), itemFor("b", jsonObject(fields)), itemFor("c")});
        QCOMPARE(eachItem(reply, "status"), "201 400 201");
        QTEST(valuesOf(reply, "items.1.error.field"), "expected");
        QCOMPARE(eachItem(server.call("GET", "/urls"), "short_code"), "c a");
    }

    void canBeTriedAndRepeatedAndNeverOverwrites() {
        const TestServer server;
        server.shorten(page("mine"), {{"custom_alias", "Taken"}});
        addAlias(server, "wiped");
        QCOMPARE(server.call("DELETE", "/urls/wiped?erase=true").status, 200);
        const QJsonObject codeless{{"long_url", page("codeless")}};
        const QJsonArray items{itemFor("new"),
                               codeless,
                               itemFor("taken"),
                               itemFor("wiped"),
                               QJsonObject{{"long_url", page("other")}, {"custom_alias", "new"}},
                               itemFor("new"),
                               codeless};
        const auto everything = [&] {
            return server.call("GET", "/urls").body + server.call("GET", "/audit").body;
        };

        const QByteArray before = everything();
        const QString foreseen = eachItem(importItems(server, items, true), "status");
        QCOMPARE(everything(), before);
        QCOMPARE(eachItem(importItems(server, items), "status"), "201 201 409 409 409 200 200");

        const QByteArray after = everything();
        QCOMPARE(eachItem(importItems(server, items), "status"), "200 200 409 409 409 200 200");
        QCOMPARE(everything(), after);
        QCOMPARE(eachItem(server.call("GET", "/urls"), "long_url"),
                 page("codeless") + u' ' + page("new") + " null " + page("mine"));
        QCOMPARE(foreseen, "201 201 409 409 409 200 200");
    }

    void aCodeThatWasJustUnknownWorksAtOnce() {
        const TestServer server;
        QCOMPARE(server.visit("new").status, 404);
        QCOMPARE(eachItem(importItems(server, {itemFor("new")}), "status"), "201");
        QCOMPARE(landing(server.visit("new")), redirectTo("new"));
        QCOMPARE(server.visit("NEW").status, 404);
        QCOMPARE(eachItem(importItems(server, {itemFor("NEW")}), "status"), "201");
        QCOMPARE(landing(server.visit("NEW")), redirectTo("NEW"));
    }

    void isForAdminsIsNotLimitedAndNotifiesNoOne() {
        const MailServer mail;
        const Receiver receiver;
        TestServer server(mail.settings() << Receiver::allowance << "limits.create=1/1h");
        addWebhook(server, receiver.url());
        const Headers member = addColleague(server, "member").key;
        const QJsonArray items{itemFor("a", {{"owner", 2}}), itemFor("b", {{"expiry_date", "2020-01-01"}})};
        QCOMPARE(outcome(server.call("POST", "/urls/batch", {{"items", items}, {"import", true}}, member)),
                 "403 role_forbids import");
        QCOMPARE(outcome(server.call("POST", "/urls/batch", {{"items", items}, {"dry_run", true}})),
                 "400 invalid_field dry_run");
        QCOMPARE(eachItem(server.call("POST", "/urls/batch", {{"items", items}}, member), "status"),
                 "400 400");
        const Reply brief = server.call("POST", "/urls/batch", {{"items", items}, {"import", true}},
                                        {{"Prefer", "return=minimal"}});
        QCOMPARE(eachItem(brief, "status link"), "201 missing 201 missing");

        // Once a later expiry has been announced, the imported one would have been too.
        addAlias(server, "made", {{"expiry_date", waypost::formatTime(server.clock().now() + 1h)}});
        server.clock().step(2h);
        COMPARE_SOON(receiver.accepted("type data.short_code"), "link.created made, link.expired made");
        QCOMPARE(eachItem(server.call("GET", "/ops/outbox"), "channel"), "webhook-1 webhook-1");
    }
};

QTEST_GUILESS_MAIN(ImportTest)
#include "ImportTest.moc"
