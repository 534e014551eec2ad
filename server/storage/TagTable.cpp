#include "server/storage/TagTable.h"

namespace waypost::storage::tags {

Result<void> replace(Sql& sql, const QStringList& before, const Link& link) {
    if (before == link.tags) return {};
    for (const QString& tag : before)
        WAYPOST_CHECK(
            sql.execute("DELETE FROM link_tags WHERE folded_tag = ?1 AND created_at = ?2 AND link_id = ?3",
                        {foldCase(tag), link.createdAt, link.id}));
    for (const QString& tag : link.tags)
        WAYPOST_CHECK(sql.execute(
            "INSERT INTO link_tags (folded_tag, created_at, link_id, tag) VALUES (?1, ?2, ?3, ?4)",
            {foldCase(tag), link.createdAt, link.id, tag}));
    return {};
}

Result<std::vector<qint64>> linkIds(Sql& sql, const QString& tag) {
    return sql.queryAs(+[](const Row& row) { return row.at(0).integer(); },
                       "SELECT link_id FROM link_tags WHERE folded_tag = ?1 ORDER BY link_id",
                       {foldCase(tag)});
}

Result<std::vector<api::Tag>> list(Sql& sql, const QString& after, int limit) {
    return sql.queryAs(+[](const Row& row) { return api::Tag{row.at(0).text(), row.at(1).integer()}; },
                       "SELECT min(tag), count(*) FROM link_tags WHERE folded_tag > ?1 GROUP BY folded_tag "
                       "ORDER BY folded_tag LIMIT ?2",
                       {foldCase(after), limit});
}

} // namespace waypost::storage::tags
