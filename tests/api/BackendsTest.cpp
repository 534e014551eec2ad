#include "tests/support/Answers.h"
#include "tests/support/Certificate.h"
#include "tests/support/Daemon.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Postgres.h"
#include "tests/support/RedisServer.h"
#include "tests/support/TestServer.h"

#include <QTest>

using namespace waypost::test;

namespace {

// Two authorities, "ours" and "other", and a certificate from ours for the name localhost.
class Certificates {
public:
    Certificates() {
        issue("ours", {});
        issue("other", {});
        issue("server", {"-CA", path("ours.pem"), "-CAkey", path("ours.key"), "-addext",
                         "subjectAltName=DNS:localhost", "-addext", "basicConstraints=CA:FALSE"});
        giveToChildren(m_folder.path());
        giveToChildren(path("server.key"));
        giveToChildren(path("server.pem"));
    }

    [[nodiscard]] QString path(const QString& name) const { return m_folder.filePath(name); }

private:
    void issue(const QString& name, const QStringList& options) const {
        issueCertificate(path(name), options);
    }

    QTemporaryDir m_folder;
};

// With these, a create succeeds only if Redis has counted it.
QStringList needing(const QString& redisUrl) {
    return {"redis.url=" + redisUrl, "limits.create=2/1d", "limits.on_redis_failure=deny", "log.level=debug"};
}

Reply create(const Api& server) {
    return server.call("POST", "/urls", {{"long_url", "https://example.org/"}});
}

QByteArray allReports(const Api& server) {
    QByteArray text = server.visit("metrics", bearer(QString::fromLatin1(Api::adminKey))).body;
    for (const QByteArray& name : QByteArrayList{"overview", "cache", "limiter", "replication"})
        text += server.call("GET", "/ops/" + name).body;
    return text;
}

} // namespace

// Getting into Redis and PostgreSQL. Every password here holds "s3cret".
class BackendsTest : public QObject {
    Q_OBJECT

    Certificates m_certificates;
    QString m_tlsPort = QString::number(freePort());
    RedisServer m_redis{{"--tls-port", m_tlsPort, "--tls-auth-clients", "no", "--tls-cert-file",
                         m_certificates.path("server.pem"), "--tls-key-file",
                         m_certificates.path("server.key")}};
    Postgres m_postgres{{"ssl=on", "ssl_cert_file=" + m_certificates.path("server.pem"),
                         "ssl_key_file=" + m_certificates.path("server.key")}};

private slots:
    // The user is the one that docs/settings.md gives.
    void initTestCase() {
        const QString manual = QString::fromUtf8(readFile(sourcePath("docs/settings.md")));
        QString user = manual.section("ACL SETUSER ", 1).section(u'\n', 0, 0);
        QCOMPARE(
            m_redis.command(QStringList{"ACL", "SETUSER"} + user.replace("PASSWORD", "s3cret").split(u' ')),
            "OK");
        QCOMPARE(m_redis.command({"ACL", "SETUSER", "reader", "on", ">s3cret", "~*", "+@read", "+ping"}),
                 "OK");
    }

    void redisAccess_data() {
        const QString plain = "@127.0.0.1:" + QString::number(m_redis.port());
        const auto tls = [&](const QString& host, const QString& authority) {
            return "rediss://waypost:s3cret@" + host + u':' + m_tlsPort +
                   (authority.isEmpty() ? QString() : "?cacert=" + m_certificates.path(authority));
        };
        textTable({"url", "cause"},
                  {{"a password", m_redis.url(), ""},
                   {"a user, and a database", "redis://waypost:s3cret" + plain + "/3", ""},
                   {"a wrong password", "redis://:not-s3cret" + plain, "WRONGPASS"},
                   {"none", "redis://" + plain.mid(1), "NOAUTH"},
                   {"a user who lacks rights", "redis://reader:s3cret" + plain, "NOPERM"},
                   {"no such database", m_redis.url() + "/99", "out of range"},
                   {"TLS", tls("localhost", "ours.pem"), ""},
                   {"another authority", tls("localhost", "other.pem"), "certificate"},
                   {"the system's authorities", tls("localhost", ""), "certificate"},
                   {"another host's name", tls("127.0.0.1", "ours.pem"), "host name"},
                   {"no such file", tls("localhost", "missing.pem"), "missing.pem can't be read"},
                   {"no TLS on its port", "redis://:s3cret@127.0.0.1:" + m_tlsPort, "closed"}});
    }
    void redisAccess() {
        QFETCH(QString, url);
        QFETCH(QString, cause);
        const TestServer server(needing(url));
        const Reply reply = create(server);
        QVERIFY2(reply.status == (cause.isEmpty() ? 201 : 503), reply.body.constData());
        QVERIFY2(reply["detail"].toString().contains(cause), reply.body.constData());
        QCOMPARE(server.call("GET", "/ops/overview")["backends"][1]["healthy"], QJsonValue(cause.isEmpty()));
        QVERIFY(!(reply.body + allReports(server) + server.log()).contains("s3cret"));
        if (!cause.isEmpty()) return;

        QCOMPARE(server.call("POST", "/ops/cache/flush", {{"keep_redis", true}}).status, 200);
        QCOMPARE(server.visit(reply["short_code"].toString().toUtf8()).status, 302);
        const Reply cache = server.call("GET", "/ops/cache");
        QCOMPARE(valuesOf(cache, "redis.hits redis.server.eviction_policy"), "1 noeviction");
        QCOMPARE(eachItem(server.call("GET", "/ops/limiter"), "remaining"), "1");
    }

    void postgresAccess_data() {
        const QString good = m_postgres.url(m_postgres.newDatabase());
        const auto tls = [&](const QString& host, const QString& authority) {
            return good + "?sslmode=verify-full&hostaddr=127.0.0.1&host=" + host +
                   "&sslrootcert=" + m_certificates.path(authority);
        };
        textTable(
            {"url", "cause"},
            {{"TLS", tls("localhost", "ours.pem"), ""},
             {"another authority", tls("localhost", "other.pem"), "certificate verify failed"},
             {"another host's name", tls("127.0.0.1", "ours.pem"), "does not match host name"},
             {"a wrong password", QString(good).replace("pg-", "not-"), "password authentication failed"},
             {"no such database", m_postgres.url("missing"), "does not exist"},
             {"an unknown parameter", good + "?nonsense=s3cret", "libpq can't read"},
             {"a stray percent sign", QString(good).replace("pg-", "%-"), "libpq can't read"}});
    }
    void postgresAccess() {
        QFETCH(QString, url);
        QFETCH(QString, cause);
        Daemon server({"database.url=" + url, "log.level=debug"});
        QVERIFY2(server.start() == cause.isEmpty(), server.output().constData());
        QVERIFY2(server.output().contains(cause.toUtf8()) && !server.output().contains("s3cret"),
                 server.output().constData());
        if (!cause.isEmpty()) return;

        QCOMPARE(create(server).status, 201);
        QVERIFY(!allReports(server).contains("s3cret"));
        QCOMPARE(m_postgres.sql("SELECT bool_and(ssl) FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) "
                                "WHERE application_name = 'waypost'"),
                 "t");
    }

    void twoInstallationsShareARedisAndNothingInIt() {
        const std::array<TestServer, 2> servers{TestServer(needing(m_redis.url())),
                                                TestServer(needing(m_redis.url()))};
        for (const TestServer& server : servers) {
            server.shorten("https://example.org/" + QString::number(server.port()),
                           {{"custom_alias", "same"}});
            QCOMPARE(create(server).status, 201);
            QCOMPARE(create(server).status, 429);
        }
        for (const TestServer& server : servers) {
            QCOMPARE(server.call("POST", "/ops/cache/flush", {{"keep_redis", true}}).status, 200);
            QCOMPARE(landing(server.visit("same")),
                     "302 https://example.org/" + QString::number(server.port()));
            QCOMPARE(valuesOf(server.call("GET", "/ops/cache"), "redis.hits database_reads"), "1 0");
            QCOMPARE(server.call("POST", "/ops/cache/flush").status, 200);
        }
    }

    void redisMayForgetItsScripts() {
        const TestServer server(needing(m_redis.url()));
        for (const int status : {201, 201, 429}) {
            QCOMPARE(create(server).status, status);
            QCOMPARE(m_redis.command({"SCRIPT", "FLUSH"}), "OK");
        }
        QVERIFY(!server.log().contains("backend.down"));
    }
};

QTEST_GUILESS_MAIN(BackendsTest)
#include "BackendsTest.moc"
