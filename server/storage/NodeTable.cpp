#include "server/storage/NodeTable.h"

namespace waypost::storage::nodes {
namespace {

Node nodeFrom(const Row& row) {
    return {row.at(0).text(), {row.at(1).integer(), row.at(2).integer()}, row.at(3).time(),
            row.at(4).time(), row.at(5).integer() < leaseTime.count(),    row.at(6).bytes(),
            row.at(7).bytes()};
}

Result<bool> touchesRow(Sql& sql, const std::string& statement, const Row& parameters) {
    WAYPOST_TRY(const Rows rows, sql.query(statement + " RETURNING 1", parameters));
    return !rows.empty();
}

} // namespace

Result<bool> enrol(Sql& sql, const Identity& node) {
    return touchesRow(
        sql,
        "INSERT INTO nodes (id, folder, run, epoch, number, seen_at, serves_until, trace) "
        "VALUES (?1, ?2, ?3, 0, 0, {now}, {now} + ?4, '') ON CONFLICT (id) DO UPDATE SET "
        "folder = excluded.folder, run = excluded.run, epoch = 0, number = 0, seen_at = excluded.seen_at, "
        "serves_until = excluded.serves_until "
        "WHERE nodes.folder = excluded.folder OR nodes.seen_at <= excluded.seen_at - ?4",
        {node.id, node.folder, node.run, leaseTime.count()});
}

Result<bool> record(Sql& sql, const Identity& node, Position position, Duration servesFor,
                    const QByteArray& trace) {
    return touchesRow(
        sql,
        "UPDATE nodes SET epoch = ?3, number = ?4, seen_at = {now}, serves_until = {now} + ?5, trace = ?6 "
        "WHERE id = ?1 AND run = ?2",
        {node.id, node.run, position.epoch, position.number, servesFor.count(), trace});
}

Result<void> signOff(Sql& sql, const Identity& node) {
    return sql.execute("DELETE FROM nodes WHERE id = ?1 AND run = ?2", {node.id, node.run});
}

Result<std::vector<Node>> all(Sql& sql) {
    return sql.queryAs(
        nodeFrom,
        "SELECT id, epoch, number, seen_at, serves_until, {now} - seen_at, trace, run FROM nodes ORDER BY id",
        {});
}

// The extra second is for clocks that run at slightly different rates.
Result<void> dropExpired(Sql& sql) {
    return sql.execute("DELETE FROM nodes WHERE serves_until < {now} - 1000", {});
}

Result<bool> forget(Sql& sql, const QString& id) {
    return touchesRow(sql, "DELETE FROM nodes WHERE id = ?1 AND seen_at <= {now} - ?2",
                      {id, leaseTime.count()});
}

} // namespace waypost::storage::nodes
