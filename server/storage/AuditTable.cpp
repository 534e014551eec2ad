#include "server/storage/AuditTable.h"

namespace waypost::storage::audit {
namespace {

Entry entryFrom(const Row& row) {
    return {row.at(0).integer(), row.at(1).time(),    row.at(2).text(),
            row.at(3).text(),    row.at(4).integer(), row.at(5).bytes()};
}

} // namespace

Result<void> record(Sql& sql, const Account& actor, const QString& action, const Link& link,
                    const QByteArray& changes) {
    return sql.execute("INSERT INTO audit (at, actor_id, actor_name, action, link_id, version, changes) "
                       "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
                       {link.updatedAt, actor.id, actor.name, action, link.id, link.version, changes});
}

Result<std::vector<Entry>> ofLink(Sql& sql, qint64 linkId, qint64 beforeId, int limit) {
    return sql.queryAs(entryFrom,
                       "SELECT id, at, actor_name, action, version, changes FROM audit WHERE link_id = ?1 "
                       "AND id < ?2 ORDER BY id DESC LIMIT ?3",
                       {linkId, beforeId, limit});
}

Result<void> eraseLink(Sql& sql, qint64 linkId) {
    return sql.execute("DELETE FROM audit WHERE link_id = ?1", {linkId});
}

} // namespace waypost::storage::audit
