#include "tests/support/Answers.h"
#include "tests/support/Fixtures.h"
#include "tests/support/TestServer.h"

#include <QFile>
#include <QTest>
#include <QUrl>

using namespace waypost::test;

namespace {

QString whoIs(const Api& server, const QString& key) {
    const Reply reply = server.call("GET", "/accounts/me", {}, bearer(key));
    return reply.status == 200 ? valuesOf(reply, "name role") : outcome(reply);
}

} // namespace

class AccessTest : public QObject {
    Q_OBJECT

private slots:
    void authorization_data() {
        const QString key = QString::fromLatin1(Api::adminKey);
        textTable({"header", "expected"},
                  {{"the key", "Bearer " + key, "201"},
                   {"the scheme in any case", "bearer " + key, "201"},
                   {"nothing", "", "401 key_missing"},
                   {"no scheme", key, "401 key_missing"},
                   {"another scheme", "Basic " + key, "401 key_missing"},
                   {"the start of the key", "Bearer " + key.chopped(1), "401 key_invalid"},
                   {"the key in capitals", "Bearer " + key.toUpper(), "401 key_invalid"}});
    }
    void authorization() {
        QFETCH(QString, header);
        const TestServer server;
        const Reply reply = server.call("POST", "/urls", {{"long_url", "https://example.org/"}},
                                        {{"Authorization", header.toUtf8()}});
        QTEST(outcome(reply), "expected");
        QCOMPARE(reply.headers.value("www-authenticate"), reply.status == 401 ? "Bearer" : "");
        QCOMPARE(server.call("GET", "/urls")["items"].toArray().size(), reply.status == 401 ? 0 : 1);
    }

    void aKeyIsShownOnceAndWorksUntilRevoked() {
        TestServer server;
        const Reply made = server.call("POST", "/accounts/me/keys", {{"name", "deploy"}});
        QCOMPARE(made.status, 201);
        const QString key = made["key"].toString();
        QCOMPARE(whoIs(server, key), "admin admin");
        QCOMPARE(eachItem(server.call("GET", "/accounts/1/keys"), "name key"),
                 "deploy missing WAYPOST_ADMIN_KEY missing");

        const Reply revoked = server.call("DELETE", "/accounts/me/keys/" + valuesOf(made, "id").toUtf8());
        QVERIFY(revoked["revoked_at"].isString());
        QCOMPARE(whoIs(server, key), "401 key_invalid");
        server.stop();
        server.start();
        QCOMPARE(whoIs(server, key), "401 key_invalid");
    }

    void aRevokedFirstKeyDoesNotComeBackWithARestart() {
        TestServer server;
        QCOMPARE(server.call("DELETE", "/accounts/me/keys/1").status, 200);
        server.stop();
        server.start();
        QCOMPARE(whoIs(server, QString::fromLatin1(Api::adminKey)), "401 key_invalid");
    }

    void keysAreNeitherStoredNorLogged() {
        TestServer server({"log.level=debug"});
        const QString key = server.call("POST", "/accounts/me/keys", {{"name", "deploy"}})["key"].toString();
        QCOMPARE(whoIs(server, key), "admin admin");
        QCOMPARE(whoIs(server, key + "typo"), "401 key_invalid");
        const QString token = server.localAccess().token;
        server.stop();

        const QByteArray written = server.log() + server.everythingStored();
        QVERIFY(written.contains("deploy") && written.contains("key.created"));
        for (const QByteArray& secret : QByteArrayList{key.toUtf8(), token.toUtf8(), Api::adminKey})
            QVERIFY(!written.contains(secret));
    }

    void theLocalTokenIsPrivateAndLastsOneRun() {
        TestServer server({"database.url="});
        const QString path = server.dataDir() + "/local.json";
        for (const QString& file : QStringList{path, server.dataDir() + "/waypost.db"})
            QCOMPARE(runTool("stat", {"--format=%a", file}).output, "600\n");
        const QJsonObject local = jsonObject(QString::fromUtf8(readFile(path)));
        const QUrl url(local["url"].toString());
        const QString token = local["token"].toString();
        QCOMPARE(url.host(), "127.0.0.1");
        QVERIFY(url.port() != server.port());
        QCOMPARE(HttpConnection(url.port()).request("GET", "/api/v1/urls", bearer(token)).status, 200);
        QCOMPARE(HttpConnection(url.port()).request("GET", "/api/v1/urls").status, 401);

        server.stop();
        QVERIFY(!QFile::exists(path));
        server.start();
        QCOMPARE(whoIs(server, token), "401 key_invalid");
    }

    void errorsAreProblems_data() {
        const auto nested = [](int depth) {
            return R"({"title": )" + QString(depth - 1, u'[') + QString(depth - 1, u']') + u'}';
        };
        textTable(
            {"method", "path", "body", "expected"},
            {{"no such route", "GET", "/nothing", "", "404 route_not_found"},
             {"a wrong method", "PUT", "/urls", "{}", "405 method_not_allowed"},
             {"no body has no fields", "POST", "/urls", "", "400 missing_field long_url"},
             {"broken JSON", "POST", "/urls", R"({"long_url":)", "400 invalid_json"},
             {"not an object", "POST", "/urls", "[]", "400 invalid_json"},
             {"32 deep is read", "POST", "/urls", nested(32), "400 invalid_field title"},
             {"33 deep is not", "POST", "/urls", nested(33), "400 invalid_json"},
             {"100,000 deep", "POST", "/urls", nested(100'000), "400 invalid_json"},
             {"no such account", "POST", "/accounts/99/keys", "{}", "404 account_not_found"},
             {"no such key", "DELETE", "/accounts/me/keys/99", "", "404 key_not_found"},
             {"a bad key name", "POST", "/accounts/me/keys", R"({"name": "a\tb"})", "400 invalid_field name"},
             {"too long a span", "GET", "/ops/overview?span=2h", "", "400 invalid_parameter span"}});
    }
    void errorsAreProblems() {
        QFETCH(QString, method);
        QFETCH(QString, path);
        QFETCH(QString, body);
        const TestServer server;
        const Reply reply = HttpConnection(server.port())
                                .request(method.toUtf8(), "/api/v1" + path.toUtf8(),
                                         bearer(QString::fromLatin1(Api::adminKey)), body.toUtf8());
        QTEST(outcome(reply), "expected");
        QCOMPARE(reply.headers["content-type"], "application/problem+json");
        QCOMPARE(reply["status"].toInt(), reply.status);
        QVERIFY(!reply["title"].toString().isEmpty() && !reply["detail"].toString().isEmpty());
        QCOMPARE(reply.headers.value("allow"), reply.status == 405 ? "POST, GET, HEAD" : "");
    }
};

QTEST_GUILESS_MAIN(AccessTest)
#include "AccessTest.moc"
