#include "server/storage/BulletinTable.h"

namespace waypost::storage::bulletins {
namespace {

Second secondFrom(const Row& row) {
    return {row.at(0).time(), row.at(1).text(), row.at(2).bytes(), row.at(3).time()};
}

QByteArray bodyFrom(const Row& row) {
    return row.at(0).bytes();
}

} // namespace

Result<void> addSecond(Sql& sql, const Second& second) {
    return sql.execute("INSERT INTO node_seconds (at, node_id, body, stored_at) VALUES (?1, ?2, ?3, {now}) "
                       "ON CONFLICT (at, node_id) DO NOTHING",
                       {second.at, second.nodeId, second.body});
}

Result<std::vector<Second>> seconds(Sql& sql, Time from, Time storedAfter) {
    return sql.queryAs(
        secondFrom, "SELECT at, node_id, body, stored_at FROM node_seconds WHERE at >= ?1 AND stored_at > ?2",
        {from, storedAfter});
}

Result<void> setStatus(Sql& sql, const QString& nodeId, const QByteArray& body) {
    return sql.execute(
        "INSERT INTO node_statuses (node_id, body, stored_at) VALUES (?1, ?2, {now}) "
        "ON CONFLICT (node_id) DO UPDATE SET body = excluded.body, stored_at = excluded.stored_at",
        {nodeId, body});
}

Result<std::vector<QByteArray>> statuses(Sql& sql) {
    return sql.queryAs(bodyFrom, "SELECT body FROM node_statuses WHERE node_id IN (SELECT id FROM nodes)",
                       {});
}

Result<void> dropOlderThan(Sql& sql, Duration age) {
    WAYPOST_CHECK(sql.execute("DELETE FROM node_seconds WHERE stored_at < {now} - ?1", {age.count()}));
    return sql.execute("DELETE FROM node_statuses WHERE stored_at < {now} - ?1", {age.count()});
}

} // namespace waypost::storage::bulletins
