#include "tests/api/ServedRoutes.h"
#include "tests/support/Crowd.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Notices.h"
#include "tests/support/Receiver.h"
#include "tests/support/TestServer.h"

#include <QTest>

using namespace waypost::test;
using namespace std::chrono_literals;

namespace {

// Each route, who may call it, and the status that they get for an empty body and a thing that isn't there.
QList<QStringList> permissions() {
    const QString open = "nobody revoked viewer member admin";
    const QString all = "viewer member admin";
    const QString makers = "member admin";
    const QString watchers = "viewer admin";
    const QString admin = "admin";
    const bool onSqlite = qEnvironmentVariable("WAYPOST_TEST_ENGINE", "sqlite") == "sqlite";
    return {{"GET /{code}", open, "404"},
            {"POST /{code}", open, "404"},
            {"GET /app", open, "200"},
            {"GET /app/", open, "302"},
            {"GET /app/{file}", open, "404"},
            {"GET /healthz", open, "200"},
            {"GET /readyz", open, "200"},
            {"GET /robots.txt", open, "200"},
            {"GET /favicon.ico", open, "200"},
            {"GET /api/v1/openapi.json", open, "200"},
            {"GET /metrics", watchers, "200"},
            {"POST /api/v1/urls", makers, "400"},
            {"POST /api/v1/urls/batch", makers, "400"},
            {"GET /api/v1/urls", all, "200"},
            {"GET /api/v1/urls/{code}", all, "404"},
            {"GET /api/v1/urls/{code}/history", all, "404"},
            {"PATCH /api/v1/urls/{code}", makers, "404"},
            {"DELETE /api/v1/urls/{code}", makers, "404"},
            {"POST /api/v1/urls/{code}/restore", makers, "404"},
            {"POST /api/v1/urls/bulk", makers, "400"},
            {"GET /api/v1/urls/{code}/qr", all, "404"},
            {"GET /api/v1/urls/{code}/stats", all, "404"},
            {"GET /api/v1/stats", all, "200"},
            {"GET /api/v1/tags", all, "200"},
            {"GET /api/v1/domains", all, "200"},
            {"POST /api/v1/domains", admin, "400"},
            {"PATCH /api/v1/domains/{host}", admin, "404"},
            {"DELETE /api/v1/domains/{host}", admin, "404"},
            {"GET /api/v1/blocked-hosts", all, "200"},
            {"POST /api/v1/blocked-hosts", admin, "400"},
            {"DELETE /api/v1/blocked-hosts/{host}", admin, "404"},
            {"GET /api/v1/accounts/me", all, "200"},
            {"POST /api/v1/accounts", admin, "400"},
            {"GET /api/v1/accounts", admin, "200"},
            {"GET /api/v1/accounts/{id}", all, "200"},
            {"PATCH /api/v1/accounts/{id}", makers, "200"},
            {"DELETE /api/v1/accounts/{id}", admin, "409"},
            {"POST /api/v1/accounts/{id}/keys", makers, "201"},
            {"GET /api/v1/accounts/{id}/keys", all, "200"},
            {"DELETE /api/v1/accounts/{id}/keys/{key_id}", makers, "404"},
            {"GET /api/v1/audit", admin, "200"},
            {"POST /api/v1/webhooks", admin, "400"},
            {"GET /api/v1/webhooks", admin, "200"},
            {"GET /api/v1/webhooks/{id}", admin, "404"},
            {"PATCH /api/v1/webhooks/{id}", admin, "404"},
            {"DELETE /api/v1/webhooks/{id}", admin, "404"},
            {"GET /api/v1/ops/overview", watchers, "200"},
            {"GET /api/v1/ops/cache", watchers, "200"},
            {"GET /api/v1/ops/cache/codes/{code}", watchers, "200"},
            {"DELETE /api/v1/ops/cache/codes/{code}", admin, "200"},
            {"POST /api/v1/ops/cache/flush", admin, "200"},
            {"GET /api/v1/ops/limiter", watchers, "200"},
            {"POST /api/v1/ops/limiter/reset", admin, "400"},
            {"POST /api/v1/ops/limiter/rules", admin, "400"},
            {"DELETE /api/v1/ops/limiter/rules", admin, "400"},
            {"GET /api/v1/ops/replication", watchers, "200"},
            {"PATCH /api/v1/ops/replicas/{name}", admin, "400"},
            {"PATCH /api/v1/ops/nodes/{id}", admin, "400"},
            {"DELETE /api/v1/ops/nodes/{id}", admin, "404"},
            {"GET /api/v1/ops/backups", watchers, onSqlite ? QString("200") : QString("409")},
            {"POST /api/v1/ops/backups", admin, onSqlite ? QString("201") : QString("409")},
            {"GET /api/v1/ops/backups/{name}", admin, onSqlite ? QString("404") : QString("409")},
            {"GET /api/v1/ops/outbox", watchers, "200"},
            {"POST /api/v1/ops/outbox/retry-dead", admin, "200"},
            {"POST /api/v1/ops/outbox/discard-dead", admin, "200"},
            {"GET /api/v1/ops/outbox/{id}", watchers, "404"},
            {"DELETE /api/v1/ops/outbox/{id}", admin, "404"},
            {"POST /api/v1/ops/outbox/{id}/retry", admin, "404"},
            {"PATCH /api/v1/ops/channels/{name}", admin, "400"},
            {"POST /api/v1/ops/channels/{name}/test", admin, "404"}};
}

// `request` is "METHOD PATH", and then perhaps a body.
Reply ask(const Api& server, const QString& request, const Headers& key = {}) {
    const QString body = request.section(u' ', 2);
    return server.call(request.section(u' ', 0, 0).toUtf8(), request.section(u' ', 1, 1).toUtf8(),
                       body.isEmpty() ? QJsonObject() : jsonObject(body), key);
}

} // namespace

class TeamTest : public QObject {
    Q_OBJECT

    // Its accounts are admin (1), member (2), viewer (3) and other (4), each with the key of the same id.
    TestServer m_server;
    QMap<QString, Headers> m_keys{{"nobody", {}}, {"admin", bearer(QString::fromLatin1(Api::adminKey))}};

private slots:
    void initTestCase() {
        m_keys["member"] = addColleague(m_server, "member").key;
        m_keys["viewer"] = addColleague(m_server, "viewer", "viewer").key;
        const Colleague other = addColleague(m_server, "other");
        m_keys["revoked"] = bearer(ask(m_server, "POST /accounts/me/keys")["key"].toString());
        QCOMPARE(ask(m_server, "GET /audit", m_keys["revoked"]).status, 200);
        QCOMPARE(ask(m_server, "DELETE /accounts/me/keys/5").status, 200);
        const QString create = "POST /urls {'long_url': 'https://example.org/', 'custom_alias': '%1'}";
        QCOMPARE(valuesOf(ask(m_server, create.arg("mine"), m_keys["member"]), "owner"), "2");
        QCOMPARE(valuesOf(ask(m_server, create.arg("theirs"), other.key), "owner"), "4");
    }

    void everyRouteHasARow() {
        QStringList routes;
        for (const QStringList& row : permissions()) routes << row.first();
        routes.sort();
        for (const QString& route : servedRoutes())
            QVERIFY2(routes.contains(route), qUtf8Printable("Say in permissions() who may call " + route));
        QCOMPARE(routes, servedRoutes());
    }

    void whoMayCall_data() { textTable({"allowed", "status"}, permissions()); }
    void whoMayCall() {
        QFETCH(QString, allowed);
        QFETCH(QString, status);
        const QString route = QString::fromLatin1(QTest::currentDataTag());
        static const QRegularExpression placeholder(R"(\{\w+\})");
        const QString target =
            route.section(u' ', 1).replace("accounts/{id}", "accounts/me").replace(placeholder, "999");
        const QMap<QString, QString> refusals{{"nobody", "401 key_missing"}, {"revoked", "401 key_invalid"}};
        for (const auto& [caller, key] : m_keys.asKeyValueRange()) {
            const Reply reply = HttpConnection(m_server.port())
                                    .request(route.section(u' ', 0, 0).toUtf8(), target.toUtf8(), key);
            if (allowed.contains(caller))
                QCOMPARE(caller + u' ' + QString::number(reply.status), caller + u' ' + status);
            else
                QCOMPARE(caller + u' ' + outcome(reply),
                         caller + u' ' + refusals.value(caller, "403 role_forbids"));
        }
    }

    void aMemberChangesOnlyTheirOwn_data() {
        const QString forbidden = "403 role_forbids";
        textTable(
            {"request", "expected"},
            {{"edits their link", "PATCH /urls/mine {'title': 'New'}", "200"},
             {"revokes it", "DELETE /urls/mine", "200"},
             {"restores it", "POST /urls/mine/restore", "200"},
             {"erases it", "DELETE /urls/mine?erase=true", "200"},
             {"sees another's link", "GET /urls/theirs", "200"},
             {"can't edit it", "PATCH /urls/theirs {'title': 'New'}", "403 not_owner"},
             {"can't revoke it", "DELETE /urls/theirs", "403 not_owner"},
             {"can't restore it", "POST /urls/theirs/restore", "403 not_owner"},
             {"can't erase it", "DELETE /urls/theirs?erase=true", "403 not_owner"},
             {"makes a key", "POST /accounts/2/keys", "201"},
             {"can't make another's", "POST /accounts/1/keys", forbidden},
             {"can't list another's", "GET /accounts/4/keys", forbidden},
             {"can't revoke another's", "DELETE /accounts/4/keys/4", forbidden},
             {"nor by calling it their own", "DELETE /accounts/me/keys/4", "404 key_not_found"},
             {"can't see another account", "GET /accounts/4", forbidden},
             {"chooses their mails", "PATCH /accounts/me {'mail_on_create': false}", "200"},
             {"but not another's", "PATCH /accounts/4 {'mail_on_create': false}", forbidden},
             {"can't promote themselves", "PATCH /accounts/me {'role': 'admin'}", forbidden},
             {"can't change their address", "PATCH /accounts/me {'email': 'x@example.org'}", forbidden}});
    }
    void aMemberChangesOnlyTheirOwn() {
        QFETCH(QString, request);
        const QByteArray trail = ask(m_server, "GET /audit?limit=1").body;
        const Reply reply = ask(m_server, request, m_keys["member"]);
        QTEST(outcome(reply), "expected");
        QCOMPARE(ask(m_server, "GET /audit?limit=1").body != trail,
                 reply.status < 400 && !request.startsWith("GET"));
    }

    void aMemberCannotUndoAnAdminsRevoke() {
        const Headers member = m_keys["member"];
        QCOMPARE(
            ask(m_server, "POST /urls {'long_url': 'https://example.org/', 'custom_alias': 'down'}", member)
                .status,
            201);
        QCOMPARE(ask(m_server, "DELETE /urls/down").status, 200);
        // Revoking it again must not make the revoke their own.
        QCOMPARE(ask(m_server, "DELETE /urls/down", member).status, 200);
        for (const QString& request : QStringList{"POST /urls/down/restore", "DELETE /urls/down?erase=true"})
            QCOMPARE(outcome(ask(m_server, request, member)), "403 revoked_by_admin");
        QCOMPARE(eachItem(ask(m_server, "POST /urls/bulk {'links': ['down'], 'action': 'restore'}", member),
                          "error.code"),
                 "revoked_by_admin");
        QCOMPARE(ask(m_server, "POST /urls/down/restore").status, 200);
        QCOMPARE(ask(m_server, "DELETE /urls/down?erase=true", member).status, 200);
    }

    void aTakedownHoldsAlsoAfterTheOwnersRevoke() {
        const Colleague owner = addColleague(m_server, "quick");
        const Headers& asOwner = owner.key;
        const QByteArray path =
            "/urls/" +
            valuesOf(m_server.call("POST", "/urls", {{"long_url", "https://example.org/"}}, asOwner),
                     "short_code")
                .toUtf8();
        QCOMPARE(m_server.call("DELETE", path, {}, asOwner).status, 200);
        QCOMPARE(m_server.call("DELETE", path).status, 200);
        QCOMPARE(outcome(m_server.call("POST", path + "/restore", {}, asOwner)), "403 revoked_by_admin");
    }

    void theAuditTrailFindsTextWithQuotes() {
        QCOMPARE(m_server.call("PATCH", "/urls/theirs", {{"title", "A \"big\" sale"}}).status, 200);
        QCOMPARE(eachItem(ask(m_server, "GET /audit?q=%22big%22+sale"), "target"), "theirs");
    }

    void accountsAreChecked_data() {
        textTable(
            {"request", "expected"},
            {{"no name", "POST /accounts {}", "400 missing_field name"},
             {"a name of two lines", "POST /accounts {'name': 'a\\r\\nBcc: x'}", "400 invalid_name name"},
             {"an address of two lines",
              "PATCH /accounts/4 {'email': 'a@example.org\\r\\nBcc: b@example.org'}",
              "400 invalid_email email"},
             {"two addresses", "PATCH /accounts/4 {'email': 'a@example.org, b@example.org'}",
              "400 invalid_email email"},
             {"no such role", "PATCH /accounts/4 {'role': 'king'}", "400 invalid_field role"},
             {"the last admin is not demoted", "PATCH /accounts/1 {'role': 'member'}", "409 last_admin"},
             {"nor disabled", "PATCH /accounts/1 {'disabled': true}", "409 last_admin"}});
    }
    void accountsAreChecked() {
        QFETCH(QString, request);
        QTEST(outcome(ask(m_server, request)), "expected");
    }

    void ofTwoAdminsWhoStepDownAtOnceOneStays() {
        const TestServer server;
        const std::array keys{m_keys["admin"], addColleague(server, "second", "admin").key};
        QCOMPARE(
            ask(server, "DELETE " + QString::fromLatin1(addColleague(server, "third", "admin").path)).status,
            200);
        std::atomic<int> statuses = 0;
        Crowd(2, [&](int member) {
            statuses += ask(server, "PATCH /accounts/me {'role': 'viewer'}", keys.at(member)).status;
            return false;
        }).wait();
        QCOMPARE(statuses.load(), 200 + 409);
    }

    void theDataFolderRecoversALostKey() {
        const TestServer server;
        addColleague(server, "second", "admin");
        QCOMPARE(ask(server, "DELETE /accounts/1").status, 200);
        QCOMPARE(outcome(ask(server, "GET /audit")), "401 key_invalid");

        const Headers token = bearer(
            jsonObject(QString::fromUtf8(readFile(server.dataDir() + "/local.json")))["token"].toString());
        QCOMPARE(outcome(ask(server, "POST /accounts/me/keys", token)), "409 account_disabled");
        QCOMPARE(ask(server, "PATCH /accounts/me {'disabled': false}", token).status, 200);
        const Headers fresh = bearer(ask(server, "POST /accounts/me/keys", token)["key"].toString());
        QCOMPARE(valuesOf(ask(server, "GET /audit", fresh), "items.0.action"), "key.created");
    }

    void aKeyIsListedWithItsLastUse() {
        TestServer server;
        const Colleague member = addColleague(server, "member");
        const auto lastUse = [&] {
            return valuesOf(ask(server, "GET /accounts/2/keys"), "items.0.last_used_at");
        };
        QCOMPARE(lastUse(), "null");
        QCOMPARE(ask(server, "GET /urls", member.key).status, 200);
        const QDateTime first = QDateTime::fromString(lastUse(), Qt::ISODate);
        QVERIFY(first.isValid());
        server.clock().step(2min);
        QCOMPARE(ask(server, "GET /urls", member.key).status, 200);
        QVERIFY(first.secsTo(QDateTime::fromString(lastUse(), Qt::ISODate)) >= 120);

        // Too soon after the last one to be saved, but for the stop.
        server.clock().step(5s);
        QCOMPARE(ask(server, "GET /urls", member.key).status, 200);
        const QString latest = lastUse();
        server.stop();
        server.start();
        QCOMPARE(lastUse(), latest);
    }

    void everyChangeLeavesAnAuditEntry() {
        Receiver receiver;
        receiver.answer(400);
        const TestServer server({Receiver::allowance, "node.id=here"});
        const auto audited = [&](const QString& request, const QString& field = {}) {
            const Reply reply = ask(server, request);
            const QJsonValue entry = ask(server, "GET /audit")["items"][0];
            if (reply.status >= 400 || valuesOf(entry, "actor actor_id") != "admin 1" ||
                !entry["at"].isString())
                return outcome(reply) + u' ' + valuesOf(entry, "actor at");
            return valuesOf(entry, "action target") +
                   (field.isEmpty() ? QString() : u' ' + valuesOf(entry["changes"][field], "from to"));
        };
        const QList<QStringList> steps{
            {"POST /urls {'long_url': 'https://example.org/', 'custom_alias': 'a'}", "long_url",
             "link.created a null https://example.org/"},
            {"PATCH /urls/a {'title': 'A'}", "title", "link.updated a null A"},
            {"DELETE /urls/a", "", "link.revoked a"},
            {"POST /urls/a/restore", "", "link.restored a"},
            {"DELETE /urls/a?erase=true", "", "link.erased a"},
            {"POST /domains {'host': 'go.example'}", "", "domain.created go.example"},
            {"PATCH /domains/go.example {'root_url': 'https://example.org/'}", "root_url",
             "domain.updated go.example null https://example.org/"},
            {"DELETE /domains/go.example", "", "domain.removed go.example"},
            {"POST /blocked-hosts {'host': 'bad.example'}", "", "host.blocked bad.example"},
            {"DELETE /blocked-hosts/bad.example", "", "host.unblocked bad.example"},
            {"POST /accounts {'name': 'Two'}", "role", "account.created Two null member"},
            {"PATCH /accounts/2 {'role': 'viewer'}", "role", "account.updated Two member viewer"},
            {"POST /accounts/2/keys {'name': 'CI'}", "name", "key.created key 2 of Two null CI"},
            {"DELETE /accounts/2/keys/2", "", "key.revoked key 2 of Two"},
            {"DELETE /accounts/2", "disabled", "account.disabled Two false true"},
            {"PATCH /accounts/2 {'disabled': false}", "disabled", "account.enabled Two true false"},
            {"POST /ops/limiter/rules {'key': 'account:2', 'action': 'block'}", "action",
             "limit.rule_set account:2 null block"},
            {"DELETE /ops/limiter/rules?key=account:2", "action", "limit.rule_removed account:2 block null"},
            {"POST /ops/limiter/reset {'key': '192.0.2.77'}", "", "limit.reset in 192.0.2.0/24"},
            {"DELETE /ops/cache/codes/a", "", "cache.evicted a"},
            {"POST /ops/cache/flush", "", "cache.flushed all caches"},
            {"PATCH /ops/nodes/here {'drained': true}", "in_force", "node.drained here false true"},
            {"PATCH /ops/nodes/here {'drained': false}", "in_force", "node.resumed here true false"},
            {"POST /webhooks {'events': ['link.expired'], 'url': '" + receiver.url("/private") + "'}",
             "enabled", "webhook.created webhook-1 null true"},
            {"POST /ops/channels/webhook-1/test", "", "channel.tested webhook-1"}};
        for (const QStringList& step : steps) QCOMPARE(audited(step[0], step[1]), step[2]);

        COMPARE_SOON(outboxCounts(server), "0 0 1 0");
        const QString id = reported(server, "outbox", "items.0.id");
        const QList<QStringList> outboxSteps{
            {"PATCH /ops/channels/webhook-1 {'paused': true}", "in_force",
             "channel.paused webhook-1 false true"},
            {"POST /ops/outbox/retry-dead", "state", "outbox.retried webhook-1 dead retrying"},
            {"POST /ops/outbox/" + id + "/retry", "", "outbox.retried " + id},
            {"DELETE /ops/outbox/" + id, "state", "outbox.discarded " + id + " retrying null"},
            {"PATCH /ops/channels/webhook-1 {'paused': false}", "in_force",
             "channel.resumed webhook-1 true false"},
            {"PATCH /webhooks/1 {'enabled': false}", "enabled", "webhook.updated webhook-1 true false"},
            {"DELETE /webhooks/1", "enabled", "webhook.removed webhook-1 false null"}};
        for (const QStringList& step : outboxSteps) QCOMPARE(audited(step[0], step[1]), step[2]);

        const auto found = [&](const QString& query) {
            return eachItem(ask(server, "GET /audit?" + query), "action");
        };
        QCOMPARE(found("action=key"), "key.revoked key.created");
        QCOMPARE(found("action=link.erased&actor=1"), "link.erased");
        QCOMPARE(found("actor=2"), "");
        QCOMPARE(found("q=VIEWER"), "account.updated");
        QCOMPARE(found("q=private"), "");
    }
};

QTEST_GUILESS_MAIN(TeamTest)
#include "TeamTest.moc"
