#include "tests/support/Fleet.h"

#include <QJsonArray>

namespace waypost::test {

Fleet::Fleet(const Servers& servers, int size, const QStringList& settings)
    : m_primary(servers.primary), m_database(m_primary.newDatabase()) {
    for (int index = 0; index < size; ++index) {
        QStringList own{QString("node.id=") + QChar('a' + index),
                        "database.url=" +
                            m_primary.url(m_database, m_toDatabase.emplace_back(m_primary.port()).port())};
        if (servers.redis != nullptr)
            own << "redis.url=" + servers.redis->url(m_toRedis.emplace_back(servers.redis->port()).port());
        if (servers.replica != nullptr) own << "database.replicas=" + servers.replica->url(m_database);
        m_nodes.emplace_back(own + settings).launch();
    }
    for (Daemon& node : m_nodes) {
        const auto usesReplica = [&] { return listed(node, "replication", "replicas", "state") == "in_use"; };
        if (!node.waitUntilReady() || (servers.replica != nullptr && !eventually(usesReplica)))
            qFatal("A node did not come up:\n%s", node.output().constData());
    }
}

QStringList Fleet::settingsFor(const QString& nodeId) const {
    return {"node.id=" + nodeId, "database.url=" + m_primary.url(m_database)};
}

QString Fleet::landings(const QByteArray& code) const {
    QStringList each;
    for (const Daemon& node : m_nodes) each << landing(node.visit(code));
    return each.count(each.first()) == each.size() ? each.first() : each.join(", ");
}

QString awaited(const std::function<QString()>& ask, const QString& expected) {
    QString last;
    (void)eventually([&] {
        last = ask();
        return last == expected;
    });
    return last;
}

QString page(const QString& name) {
    return "https://example.org/" + name;
}

QString redirectTo(const QString& name) {
    return "302 " + page(name);
}

void addAlias(const Api& node, const QString& alias, QJsonObject options) {
    options.insert("custom_alias", alias);
    node.shorten(page(alias), options);
}

QString verdict(const Reply& reply) {
    QStringList words{outcome(reply)};
    if (reply["confirmed"].toBool()) words << "confirmed";
    for (const auto& node : reply["unconfirmed_nodes"].toArray()) words << node.toString();
    return words.join(u' ');
}

QString pointAt(const Api& node, const QByteArray& code, const QString& pageName) {
    return verdict(node.call("PATCH", "/urls/" + code, {{"long_url", page(pageName)}}));
}

QString revoke(const Api& node, const QByteArray& code) {
    return verdict(node.call("DELETE", "/urls/" + code));
}

QString emptyLocalCaches(const Api& node) {
    return verdict(node.call("POST", "/ops/cache/flush", {{"keep_redis", true}}));
}

QString reported(const Api& node, const QByteArray& report, const QString& fields) {
    return valuesOf(node.call("GET", "/ops/" + report), fields);
}

QString listed(const Api& node, const QByteArray& report, const char* list, const QString& fields) {
    const Reply reply = node.call("GET", "/ops/" + report);
    if (reply.status != 200) return outcome(reply);
    QStringList items;
    for (const auto& item : reply[list].toArray()) items << valuesOf(item, fields);
    return items.join(", ");
}

} // namespace waypost::test
