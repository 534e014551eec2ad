#include "server/storage/ChangeLog.h"

namespace waypost::storage::changes {

Result<Position> head(Sql& sql) {
    WAYPOST_TRY(const Rows rows, sql.query("SELECT epoch, number FROM change_head WHERE id = 1", {}));
    if (rows.empty()) return fail(ErrorKind::Unavailable, "starting", "The database is still being set up.");
    return Position{rows[0].at(0).integer(), rows[0].at(1).integer()};
}

Result<Change> append(Sql& sql, Kind kind, const std::string& subject, Time now) {
    WAYPOST_TRY(Position position, head(sql));
    ++position.number;
    WAYPOST_CHECK(sql.execute("UPDATE change_head SET number = ?1 WHERE id = 1", {position.number}));
    WAYPOST_CHECK(sql.execute("INSERT INTO changes (number, kind, subject, at) VALUES (?1, ?2, ?3, ?4)",
                              {position.number, nameOf(kind), subject, now}));
    sql.notifyAfterCommit();
    return Change{kind, subject, position};
}

Result<Tail> after(Sql& sql, qint64 number, int limit) {
    WAYPOST_TRY(
        const Rows rows,
        sql.query("SELECT h.epoch, h.number, c.number, c.kind, c.subject FROM change_head h LEFT JOIN "
                  "(SELECT * FROM changes WHERE number > ?1 ORDER BY number LIMIT ?2) c ON 1 = 1 "
                  "WHERE h.id = 1 ORDER BY c.number",
                  {number, limit}));
    Tail tail;
    for (const Row& row : rows) {
        tail.head = {row.at(0).integer(), row.at(1).integer()};
        if (row.at(2).isNull()) continue;
        // A kind from a newer node could mean anything, and a flush is never wrong.
        tail.changes.push_back({fromName<Kind>(row.at(3).text()).value_or(Kind::Flush),
                                row.at(4).bytes().toStdString(),
                                {tail.head.epoch, row.at(2).integer()}});
    }
    return tail;
}

Result<void> blankSubject(Sql& sql, const Change& change) {
    sql.scrubAfterCommit();
    return sql.execute("UPDATE changes SET subject = '' WHERE number = ?1", {change.position.number});
}

Result<qint64> prune(Sql& sql, Time before) {
    WAYPOST_TRY(const Position end, head(sql));
    WAYPOST_TRY(
        const Rows rows,
        sql.query("SELECT count(*), max(number) FROM (SELECT number, at FROM changes WHERE number <= ?1 "
                  "ORDER BY number LIMIT 5000) oldest WHERE at < ?2",
                  {end.number - recalled, before}));
    const qint64 count = rows.at(0).at(0).integer();
    if (count > 0) WAYPOST_CHECK(sql.execute("DELETE FROM changes WHERE number <= ?1", {rows[0].at(1)}));
    return count;
}

Result<void> beginEpoch(Sql& sql, qint64 atLeast) {
    WAYPOST_TRY(const Position old, head(sql));
    sql.notifyAfterCommit();
    return sql.execute("UPDATE change_head SET epoch = ?1 WHERE id = 1", {std::max(old.epoch + 1, atLeast)});
}

Result<QByteArray> lineage(Sql& sql) {
    WAYPOST_TRY(const auto row, sql.queryOne("SELECT lineage FROM change_head WHERE id = 1", {}));
    return row ? row->at(0).bytes() : QByteArray();
}

Result<void> setLineage(Sql& sql, const QByteArray& lineage) {
    return sql.execute("UPDATE change_head SET lineage = ?1 WHERE id = 1", {lineage});
}

} // namespace waypost::storage::changes
