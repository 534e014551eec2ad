#include "server/storage/AuditTable.h"

#include "server/storage/Where.h"

namespace waypost::storage::audit {
namespace {

Entry entryFrom(const Row& row) {
    return {row.at(0).integer(),
            {row.at(1).time(), row.at(2).text(), row.at(3).integer(), row.at(4).text(), row.at(5).text(),
             row.at(6).integer(),
             api::fromJson<api::FieldChanges>(row.at(7).bytes(), api::UnknownFields::Skip)
                 .value_or(api::FieldChanges())}};
}

Result<void> insert(Sql& sql, const Row& values) {
    return sql.execute(
        "INSERT INTO audit (at, actor_id, actor_name, action, target, changes, link_id, version) "
        "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)",
        values);
}

} // namespace

Result<void> record(Sql& sql, const Account& actor, Time now, const QString& action, const QString& target,
                    const api::FieldChanges& changes) {
    return insert(sql, {now, actor.id, actor.name, action, target, api::toJson(changes), {}, {}});
}

Result<void> record(Sql& sql, const Account& actor, Time now, const QString& action, const Link& link,
                    const api::FieldChanges& changes) {
    return insert(sql, {now, actor.id, actor.name, action, link.name().text(), api::toJson(changes), link.id,
                        link.version});
}

Result<std::vector<Entry>> list(Sql& sql, const api::AuditQuery& query, qint64 beforeId,
                                std::optional<qint64> linkId) {
    Where where;
    where.add("id < " + where.bind(beforeId));
    if (linkId) where.add("link_id = " + where.bind(*linkId));
    if (query.actorId) where.add("actor_id = " + where.bind(*query.actorId));
    if (!query.action.isEmpty()) {
        const std::string action = where.bind(query.action);
        where.add("(action = " + action + " OR substr(action, 1, length(" + action + ") + 1) = " + action +
                  " || '.')");
        if (query.action.section(u'.', 0, 0) != "link") where.add("link_id IS NULL");
    }
    if (!query.text.isEmpty()) {
        const std::string like = " {ilike} " + where.containing(query.text.toUtf8());
        // The changes are stored as JSON, in which a quote has a backslash before it.
        const std::string inJson = " {ilike} " + where.containing(api::toJson(query.text).mid(1).chopped(1));
        where.add("(actor_name" + like + " OR action" + like + " OR target" + like + " OR changes" + inJson +
                  ')');
    }
    const std::string limit = where.bind(query.limit + 1);
    return sql.queryAs(entryFrom,
                       "SELECT id, at, actor_name, actor_id, action, target, version, changes FROM audit" +
                           where.text + " ORDER BY id DESC LIMIT " + limit,
                       where.parameters);
}

Result<std::optional<qint64>> revokerOf(Sql& sql, qint64 linkId) {
    WAYPOST_TRY(const auto row, sql.queryOne("SELECT actor_id FROM audit WHERE link_id = ?1 AND action = "
                                             "'link.revoked' ORDER BY id DESC LIMIT 1",
                                             {linkId}));
    return row ? row->at(0).optionalInteger() : std::nullopt;
}

Result<bool> protectionChanged(Sql& sql, qint64 linkId) {
    WAYPOST_TRY(
        const auto row,
        sql.queryOne("SELECT 1 FROM audit WHERE link_id = ?1 AND (changes LIKE ?2 OR changes LIKE ?3)",
                     {linkId, QByteArray(R"(%"password":%)"), QByteArray(R"(%"max_clicks":%)")}));
    return row.has_value();
}

Result<void> eraseLink(Sql& sql, qint64 linkId) {
    return sql.execute("DELETE FROM audit WHERE link_id = ?1", {linkId});
}

} // namespace waypost::storage::audit
