#include "server/storage/LinkTable.h"

#include "server/domain/Destination.h"
#include "server/storage/Where.h"

#include <xxhash.h>

namespace waypost::storage::links {
namespace {

constexpr std::size_t linkColumnCount = 14;

std::string selectLinks(std::string_view rest) {
    return "SELECT l.id, l.code, l.is_alias, l.destination, l.title, l.redirect_status, l.is_strict, "
           "l.owner_id, l.version, (SELECT clicks FROM link_clicks WHERE link_id = l.id), l.created_at, "
           "l.updated_at, l.expires_at, l.revoked_at" +
           std::string(rest);
}

Link linkFrom(const Row& row) {
    auto column = row.begin();
    return {
        .id = column++->integer(),
        .code = Code::trusted(column++->bytes().toStdString()),
        .isAlias = column++->boolean(),
        .destination = column++->bytes(),
        .title = column++->text(),
        .redirectStatus = static_cast<int>(column++->integer()),
        .isStrict = column++->boolean(),
        .ownerId = column++->integer(),
        .version = column++->integer(),
        .clicks = column++->integer(),
        .createdAt = column++->time(),
        .updatedAt = column++->time(),
        .expiresAt = column++->optionalTime(),
        .revokedAt = column->optionalTime(),
    };
}

// 32 bits keep the index small, and the destination itself is compared too. Stored rows rely on it.
qint64 hashOf(const QByteArray& destination) {
    return static_cast<qint32>(XXH3_64bits(destination.constData(), destination.size()));
}

// Parameters 1 to 10 of both an insert and an update.
Row changeableValues(const Link& link) {
    return {
        link.destination, hashOf(link.destination), link.title,     foldCase(link.title), link.redirectStatus,
        link.version,     link.updatedAt,           link.expiresAt, link.revokedAt,       link.isStrict};
}

} // namespace

Resolution Family::resolution() const {
    Resolution resolution{.stamp = stamp};
    for (const Link& link : links) resolution.links.push_back(Redirect::from(link));
    return resolution;
}

Result<Family> family(Sql& sql, const std::string& foldedCode) {
    static const std::string statement =
        selectLinks(", h.epoch, h.number FROM change_head h "
                    "LEFT JOIN links l ON l.folded_code = ?1 AND l.domain = '' WHERE h.id = 1");
    WAYPOST_TRY(const Rows rows, sql.query(statement, {foldedCode}));
    if (rows.empty()) return fail(ErrorKind::Unavailable, "starting", "The database is still being set up.");
    Family family{.stamp = {rows.front().at(linkColumnCount).integer(),
                            rows.front().at(linkColumnCount + 1).integer()}};
    for (const Row& row : rows)
        if (!row.front().isNull()) family.links.push_back(linkFrom(row));
    return family;
}

Result<bool> any(Sql& sql) {
    WAYPOST_TRY(const auto row, sql.queryOne("SELECT 1 FROM links LIMIT 1", {}));
    return row.has_value();
}

// "+ 0" keeps PostgreSQL from walking the whole table in order of id.
Result<std::optional<Link>> findPlain(Sql& sql, qint64 ownerId, const QByteArray& destination) {
    static const std::string statement =
        selectLinks(" FROM links l WHERE destination_hash = ?1 AND destination = ?2 AND owner_id = ?3 "
                    "AND redirect_status = ?4 AND is_alias = 0 AND is_strict = 0 AND expires_at IS NULL "
                    "AND revoked_at IS NULL ORDER BY id + 0 LIMIT 1");
    WAYPOST_TRY(const auto row, sql.queryOne(statement, {hashOf(destination), destination, ownerId,
                                                         Link::defaultRedirectStatus}));
    return row ? std::optional(linkFrom(*row)) : std::nullopt;
}

Result<std::vector<Link>> list(Sql& sql, const Filter& filter, Time now) {
    Where where;
    if (filter.before) {
        const std::string time = where.bind(filter.before->first);
        where.add("(created_at, id) < (" + time + ", " + where.bind(filter.before->second) + ')');
    }
    if (filter.ownerId) where.add("owner_id = " + where.bind(*filter.ownerId));
    if (filter.status == LinkStatus::Active)
        where.add("revoked_at IS NULL AND (expires_at IS NULL OR expires_at > " + where.bind(now) + ')');
    if (filter.status == LinkStatus::Expired)
        where.add("revoked_at IS NULL AND expires_at <= " + where.bind(now));
    if (filter.status == LinkStatus::Revoked) where.add("revoked_at IS NOT NULL");
    if (filter.status == LinkStatus::UsedUp) return {}; // no link has a click limit
    if (!filter.text.isEmpty()) {
        // Destinations are stored encoded, so "crème" must find "cr%C3%A8me", and a whole pasted URL its
        // punycode.
        const auto asUrl = Destination::parse(filter.text);
        const std::string folded = where.containing(foldCase(filter.text).toUtf8());
        const std::string encoded = where.containing(asUrl ? asUrl->url() : encodeUrlText(filter.text));
        where.add("(folded_code LIKE " + folded + " OR folded_title LIKE " + folded +
                  " OR destination {ilike} " + encoded + ')');
    }
    const std::string limit = where.bind(filter.limit);
    return sql.queryAs(
        linkFrom,
        selectLinks(" FROM links l" + where.text + " ORDER BY created_at DESC, id DESC LIMIT " + limit),
        where.parameters);
}

Result<std::vector<Link>> expiring(Sql& sql, ExpiryStage stage, Time until) {
    static const std::string statement = selectLinks(
        " FROM links l WHERE expiry_stage = ?1 AND expires_at <= ?2 ORDER BY expires_at LIMIT 500");
    return sql.queryAs(linkFrom, statement, {static_cast<int>(stage), until});
}

Result<void> setExpiryStage(Sql& sql, qint64 linkId, ExpiryStage stage) {
    return sql.execute("UPDATE links SET expiry_stage = ?1 WHERE id = ?2", {static_cast<int>(stage), linkId});
}

Result<qint64> insert(Sql& sql, const Link& link) {
    Row values = changeableValues(link);
    values.insert(values.end(),
                  {link.code.utf8(), link.code.folded(), link.isAlias, link.ownerId, link.createdAt});
    return sql.insert(
        "INSERT INTO links (destination, destination_hash, title, folded_title, redirect_status, version, "
        "updated_at, expires_at, revoked_at, is_strict, code, folded_code, is_alias, owner_id, created_at, "
        "domain) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, '')",
        values);
}

Result<void> update(Sql& sql, const Link& link) {
    Row values = changeableValues(link);
    values.emplace_back(link.id);
    return sql.execute(
        "UPDATE links SET destination = ?1, destination_hash = ?2, title = ?3, folded_title = ?4, "
        "redirect_status = ?5, version = ?6, updated_at = ?7, expires_at = ?8, revoked_at = ?9, "
        "is_strict = ?10, expiry_stage = CASE WHEN expires_at = ?8 THEN expiry_stage ELSE 0 END WHERE id = "
        "?11",
        values);
}

} // namespace waypost::storage::links
