#include "server/api/Json.h"
#include "tests/api/ServedRoutes.h"
#include "tests/support/Answers.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Postgres.h"
#include "tests/support/Receiver.h"
#include "tests/support/RedisServer.h"
#include "tests/support/TestServer.h"

#include <QTest>

using namespace waypost;
using namespace waypost::test;

namespace {

QString typeOf(const QJsonValue& value) {
    if (value.isDouble())
        return value.toInteger(0) == value.toInteger(1) ? QString("integer") : QString("number");
    static const QMap<QJsonValue::Type, QString> names{{QJsonValue::Null, "null"},
                                                       {QJsonValue::Bool, "boolean"},
                                                       {QJsonValue::String, "string"},
                                                       {QJsonValue::Array, "array"},
                                                       {QJsonValue::Object, "object"}};
    return names.value(value.type());
}

// As much of OpenAPI and JSON Schema as openapi.json uses. Unlike them, it allows no unnamed field.
struct Description {
    QJsonValue root;

    [[nodiscard]] QStringList routes() const {
        QStringList names;
        for (const QString& path : root["paths"].toObject().keys())
            for (const QString& key : root["paths"][path].toObject().keys())
                if (key != "parameters") names << key.toUpper() + u' ' + path;
        names.sort();
        return names;
    }

    [[nodiscard]] QJsonValue operation(const QString& route) const {
        return root["paths"][route.section(u' ', 1)][route.section(u' ', 0, 0).toLower()];
    }

    // With $ref followed and allOf merged.
    [[nodiscard]] QJsonValue resolved(const QJsonValue& node) const {
        if (node["$ref"].isString()) {
            QJsonValue target = root;
            for (const QString& step : node["$ref"].toString().split(u'/').mid(1)) target = target[step];
            return resolved(target);
        }
        if (!node["allOf"].isArray()) return node;
        QVariantMap properties;
        for (const auto& part : node["allOf"].toArray())
            properties.insert(resolved(part)["properties"].toObject().toVariantMap());
        return QJsonObject{{"type", "object"}, {"properties", QJsonObject::fromVariantMap(properties)}};
    }

    [[nodiscard]] QStringList faults(const QJsonValue& value, const QJsonValue& node,
                                     const QString& where) const {
        if (node.toBool()) return {}; // the schema that anything fits
        const QJsonValue schema = resolved(node);
        if (!schema.isObject()) return {where + " is not described"};
        // It only ever stands for "this, or null".
        if (schema["anyOf"].isArray()) return faults(value, schema["anyOf"][value.isNull() ? 1 : 0], where);
        QStringList types = schema["type"].toVariant().toStringList();
        if (types.contains("number")) types << "integer";
        if (!types.contains(typeOf(value))) return {where + " is of type " + typeOf(value)};
        if (schema["enum"].isArray() && !schema["enum"].toArray().contains(value))
            return {where + " is none of the values listed"};

        QStringList found;
        for (const auto& item : value.toArray()) found += faults(item, schema["items"], where + "[]");
        for (const auto& name : schema["required"].toArray())
            if (value[name.toString()].isUndefined()) found << where + " lacks " + name.toString();
        for (const QString& name : value.toObject().keys()) {
            const QJsonValue property = schema["properties"][name];
            found += faults(value[name], property.isObject() ? property : schema["additionalProperties"],
                            where + u'.' + name);
        }
        return found;
    }

    [[nodiscard]] QStringList faults(const Reply& reply, const QString& route) const {
        const QJsonObject responses = operation(route)["responses"].toObject();
        const QString status = QString::number(reply.status);
        const QJsonValue response =
            resolved(responses[responses.contains(status) ? status : status.left(1) + "XX"]);
        if (!response.isObject()) return {route + " answers " + outcome(reply)};
        if (reply.body.isEmpty()) return {};
        const QString type = QString::fromLatin1(reply.headers["content-type"]).section(u';', 0, 0);
        const QJsonValue content = response["content"][type];
        if (!content.isObject()) return {route + " answers with " + type};
        return content["schema"].isObject() ? faults(reply.json(), content["schema"], route) : QStringList();
    }

    [[nodiscard]] QStringList queryParameters(const QString& route) const {
        QStringList names;
        for (const auto& item : operation(route)["parameters"].toArray())
            if (const QJsonValue parameter = resolved(item); parameter["in"].toString() == "query")
                names << parameter["name"].toString();
        names.sort();
        return names;
    }
};

// The server answers an unknown field or parameter by listing those that it takes.
QStringList namesOfferedBy(const Reply& refusal) {
    if (refusal.status != 400) return {};
    QStringList names =
        refusal["detail"].toString().section(" are ", 1).remove(u'.').split(", ", Qt::SkipEmptyParts);
    names.sort();
    return names;
}

} // namespace

class OpenApiTest : public QObject {
    Q_OBJECT

    // With every kind of back end, so that no part of a report is left null.
    Postgres m_primary;
    QString m_database = m_primary.newDatabase();
    Postgres m_replica{&m_primary};
    RedisServer m_redis;
    Receiver m_receiver;
    QString m_delivery = "none";
    TestServer m_server{{"node.id=here", "database.url=" + m_primary.url(m_database),
                         "database.replicas=" + m_replica.url(m_database), "redis.url=" + m_redis.url(),
                         "limits.create=100/1d", Receiver::allowance}};
    TestServer m_onSqlite; // for backups
    QString m_backup = "none";
    Description m_description;

    Reply send(const QString& route, const QString& body = {}, const QString& query = {},
               const Headers& headers = bearer(QString::fromLatin1(Api::adminKey))) const {
        QString target = route.section(u' ', 1) + query;
        target.replace("{file}", "app.js");
        target.replace("{host}", "other.example").replace("backups/{name}", "backups/" + m_backup);
        target.replace("channels/{name}", "channels/webhook-1").replace("webhooks/{id}", "webhooks/1");
        target.replace("{code}", "a").replace("{key_id}", "2").replace("{name}", m_replica.name());
        target.replace("accounts/{id}", "accounts/2").replace("outbox/{id}", "outbox/" + m_delivery);
        target.replace("{id}", route.startsWith("DELETE") ? "dead" : "here");
        return HttpConnection(route.contains("/backups") ? m_onSqlite.port() : m_server.port())
            .request(route.section(u' ', 0, 0).toUtf8(), target.toUtf8(), headers,
                     body.isEmpty() ? QByteArray() : api::serialise(jsonObject(body)));
    }

private slots:
    void initTestCase() {
        const Reply served = m_server.visit("api/v1/openapi.json");
        QCOMPARE(valuesOf(served, "openapi info.version"), "3.1.0 " WAYPOST_VERSION);
        m_description.root = served.json();
    }

    void describesEveryRouteAndNoOther() {
        const QStringList served = servedRoutes();
        for (const QString& route : served)
            QVERIFY2(m_description.operation(route).isObject(),
                     qUtf8Printable("openapi.json lacks " + route));
        QCOMPARE(m_description.routes(), served);
    }

    void realAnswersFitTheirSchemas() {
        QStringList faults;
        QStringList untried = m_description.routes();
        const auto check = [&](const QString& route, const QString& body = {}, const QString& query = {}) {
            const Reply reply = send(route, body, query);
            faults += m_description.faults(reply, route);
            if (reply.status < 400) untried.removeAll(route);
            return reply.json();
        };
        const QString link = "{'long_url': 'https://example.org/', 'custom_alias': 'a'}";
        check("GET /api/v1/ops/overview");
        check("GET /{code}");
        check("GET /api/v1/urls/{code}");
        check("POST /api/v1/urls", link);
        check("POST /api/v1/urls", link);
        check("POST /api/v1/urls", "{}");
        check("POST /api/v1/urls/batch", "{'items': [{'long_url': 'https://example.org/'}, {}]}");
        check("POST /api/v1/urls", "{'long_url': 'https://example.org/', 'reuse': true}");
        check("PATCH /api/v1/urls/{code}",
              "{'title': 'A', 'expiry_date': '2131-01-01', 'redirect_status': 301, 'strict': true}");
        check("DELETE /api/v1/urls/{code}");
        check("GET /{code}");
        check("POST /api/v1/urls/{code}/restore");
        check("POST /api/v1/urls/bulk", "{'links': ['a', 'none'], 'action': 'tag', 'tags': ['x']}");
        check("POST /api/v1/urls/batch", "{'import': true, 'items': [{'long_url': 'https://example.org/'}]}");
        check("PATCH /api/v1/urls/{code}", "{'password': 'right', 'max_clicks': 5, 'forward_query': true}");
        check("GET /api/v1/urls", {}, "?password_hashes=true");
        check("GET /{code}");
        check("POST /{code}");
        check("PATCH /api/v1/urls/{code}", "{'password': null, 'max_clicks': null}");
        check("GET /api/v1/urls/{code}/qr", {}, "?format=png");
        check("GET /api/v1/stats", {}, "?format=csv");
        check("POST /api/v1/domains", "{'host': 'other.example'}");
        check("PATCH /api/v1/domains/{host}", "{'root_url': 'https://example.org/'}");
        check("POST /api/v1/blocked-hosts", "{'host': 'other.example'}");
        m_backup = check("POST /api/v1/ops/backups")["name"].toString();
        const QString replication = "GET /api/v1/ops/replication";
        faults += m_description.faults(m_onSqlite.call("GET", "/ops/replication"), replication);
        check("POST /api/v1/accounts", "{'name': 'Second'}");
        check("PATCH /api/v1/accounts/{id}", "{'email': 'second@example.org'}");
        check("POST /api/v1/accounts/{id}/keys", "{}");
        check("DELETE /api/v1/accounts/{id}/keys/{key_id}");
        check("GET /{code}");
        QTRY_COMPARE_WITH_TIMEOUT(valuesOf(send("GET /api/v1/ops/overview"), "clicks"), "1", 30'000);
        m_primary.sql(
            "INSERT INTO nodes SELECT 'dead', '', '', epoch, number, 0, serves_until, '' FROM nodes",
            m_database);
        check("POST /api/v1/ops/limiter/rules", "{'key': 'account:1', 'action': 'block', 'duration': '1h'}");
        check("POST /api/v1/urls", link);
        m_receiver.answer(400);
        check("POST /api/v1/webhooks", "{'url': '" + m_receiver.url() + "'}");
        check("PATCH /api/v1/webhooks/{id}", "{'events': ['link.restored']}");
        m_delivery = check("POST /api/v1/ops/channels/{name}/test", "{}")["id"].toString();
        QTRY_COMPARE_WITH_TIMEOUT(
            valuesOf(send("GET /api/v1/ops/overview"), "alerts").contains("outbox_dead"), true, 30'000);
        for (const QString& route : m_description.routes().filter("GET ")) check(route);
        check("POST /{code}");
        check("DELETE /api/v1/domains/{host}");
        check("DELETE /api/v1/blocked-hosts/{host}");
        check("PATCH /api/v1/ops/channels/{name}", "{'paused': true}");
        check("POST /api/v1/ops/outbox/retry-dead", "{}");
        check("POST /api/v1/ops/outbox/{id}/retry");
        check("DELETE /api/v1/ops/outbox/{id}");
        check("POST /api/v1/ops/outbox/discard-dead", "{}");
        check("DELETE /api/v1/webhooks/{id}");
        check("DELETE /api/v1/accounts/{id}");
        check("DELETE /api/v1/ops/nodes/{id}");
        check("DELETE /api/v1/ops/limiter/rules", {}, "?key=account:1");
        check("POST /api/v1/ops/limiter/reset", "{'key': 'account:1'}");
        check("DELETE /api/v1/ops/cache/codes/{code}");
        check("POST /api/v1/ops/cache/flush", "{}");
        check("PATCH /api/v1/ops/replicas/{name}", "{'taken_out': true}");
        check("PATCH /api/v1/ops/nodes/{id}", "{'drained': false}");
        check("DELETE /api/v1/urls/{code}", {}, "?erase=true");

        QVERIFY2(faults.isEmpty(), qUtf8Printable(faults.join(u'\n')));
        QVERIFY2(untried.isEmpty(), qUtf8Printable("Add a request that succeeds for " + untried.join(", ")));
    }

    void aFieldThatIsNotDescribedIsNoticed() {
        const QJsonObject account{{"id", 1}, {"name", "a"}, {"role", "king"}, {"age", 3}};
        QCOMPARE(m_description.faults(account, m_description.root["components"]["schemas"]["Account"], "it"),
                 (QStringList{"it.age is not described", "it.role is none of the values listed"}));
    }

    void requestsAreDescribed_data() {
        QList<QStringList> rows;
        for (const QString& route : m_description.routes()) rows << QStringList{route, route};
        textTable({"route"}, rows);
    }
    void requestsAreDescribed() {
        QFETCH(QString, route);
        const QJsonValue operation = m_description.operation(route);
        const bool isOpen = operation["security"].isArray() && operation["security"].toArray().isEmpty();
        const Reply withoutKey = send(route, {}, {}, {});
        QCOMPARE(withoutKey.status != 401, isOpen);
        QCOMPARE(m_description.faults(withoutKey, route).join(u'\n'), "");
        if (isOpen) return;

        QCOMPARE(namesOfferedBy(send(route, {}, "?nonsense")), m_description.queryParameters(route));
        const QJsonValue body =
            m_description.resolved(operation["requestBody"]["content"]["application/json"]["schema"]);
        QCOMPARE(namesOfferedBy(send(route, "{'nonsense': 1}")), body["properties"].toObject().keys());
    }
};

QTEST_GUILESS_MAIN(OpenApiTest)
#include "OpenApiTest.moc"
