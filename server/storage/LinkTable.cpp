#include "server/storage/LinkTable.h"

#include "server/storage/AuditTable.h"
#include "server/storage/ClickTable.h"
#include "server/storage/Each.h"
#include "server/storage/IdempotencyTable.h"
#include "server/storage/OutboxTable.h"
#include "server/storage/SearchIndex.h"
#include "server/storage/TagTable.h"

#include <xxhash.h>

namespace waypost::storage::links {
namespace {

Result<std::vector<Link>> where(Sql& sql, const std::string& rest, const Row& parameters) {
    return sql.queryAs(
        linkFrom, selectLinks(" FROM links l CROSS JOIN link_clicks c WHERE c.link_id = l.id AND " + rest),
        parameters);
}

std::optional<Link> firstOf(const std::vector<Link>& links) {
    return links.empty() ? std::nullopt : std::optional(links.front());
}

// 32 bits keep the index small, and the destination itself is compared too. Stored rows rely on it.
qint64 hashOf(const QByteArray& destination) {
    return static_cast<qint32>(XXH3_64bits(destination.constData(), destination.size()));
}

// Parameters 1 to 14 of both an insert and an update.
Row changeableValues(const Link& link) {
    return {link.destination,
            hashOf(link.destination),
            link.title,
            foldCase(link.title),
            link.redirectStatus,
            link.version,
            link.updatedAt,
            link.expiresAt,
            link.revokedAt,
            link.isStrict,
            link.tags.join(u'\n'),
            link.forwardsQuery,
            link.passwordHash,
            link.maxClicks};
}

Result<void> eraseTraces(Sql& sql, qint64 linkId) {
    sql.scrubAfterCommit();
    WAYPOST_CHECK(sql.execute("UPDATE links SET import_hash = NULL WHERE id = ?1", {linkId}));
    WAYPOST_CHECK(audit::eraseLink(sql, linkId));
    WAYPOST_CHECK(clicks::eraseLink(sql, linkId));
    WAYPOST_CHECK(idempotency::eraseLink(sql, linkId));
    return outbox::eraseLink(sql, linkId);
}

} // namespace

std::string selectLinks(std::string_view rest) {
    return "SELECT l.id, l.code, l.domain, l.is_alias, l.destination, l.title, l.tags, l.redirect_status, "
           "l.is_strict, l.forwards_query, l.password_hash, l.max_clicks, l.owner_id, l.version, c.clicks, "
           "l.created_at, l.updated_at, l.expires_at, l.revoked_at" +
           std::string(rest);
}

Link linkFrom(const Row& row) {
    auto column = row.begin();
    return {
        .id = column++->integer(),
        .code = Code::trusted(column++->bytes().toStdString()),
        .domain = column++->bytes().toStdString(),
        .isAlias = column++->boolean(),
        .destination = column++->bytes(),
        .title = column++->text(),
        .tags = column++->text().split(u'\n', Qt::SkipEmptyParts),
        .redirectStatus = static_cast<int>(column++->integer()),
        .isStrict = column++->boolean(),
        .forwardsQuery = column++->boolean(),
        .passwordHash = column++->bytes(),
        .maxClicks = column++->optionalInteger(),
        .ownerId = column++->integer(),
        .version = column++->integer(),
        .clicks = column++->integer(),
        .createdAt = column++->time(),
        .updatedAt = column++->time(),
        .expiresAt = column++->optionalTime(),
        .revokedAt = column->optionalTime(),
    };
}

Resolution Family::resolution() const {
    Resolution resolution{.stamp = stamp};
    for (const Link& link : links) resolution.links.push_back(Redirect::from(link));
    return resolution;
}

Result<Family> family(Sql& sql, const std::string& key) {
    static const std::string statement =
        selectLinks(", h.epoch, h.number FROM change_head h LEFT JOIN links l ON l.folded_code = ?1 AND "
                    "l.domain = ?2 LEFT JOIN link_clicks c ON c.link_id = l.id WHERE h.id = 1");
    const LinkName name = LinkName::trusted(key);
    WAYPOST_TRY(const Rows rows, sql.query(statement, {name.code.utf8(), name.domain}));
    if (rows.empty()) return fail(ErrorKind::Unavailable, "starting", "The database is still being set up.");
    const auto stamp = std::span(rows.front()).last(2);
    Family family{.stamp = {stamp[0].integer(), stamp[1].integer()}};
    for (const Row& row : rows)
        if (!row.front().isNull()) family.links.push_back(linkFrom(row));
    return family;
}

Result<std::vector<Link>> withFoldedCodes(Sql& sql, const std::vector<std::string>& codes) {
    return where(sql, "folded_code IN (SELECT value FROM {each}(?1))", {each(codes)});
}

Result<bool> any(Sql& sql) {
    WAYPOST_TRY(const auto row, sql.queryOne("SELECT 1 FROM links LIMIT 1", {}));
    return row.has_value();
}

Result<std::vector<Link>> after(Sql& sql, qint64 id) {
    return where(sql, "id > ?1 ORDER BY id LIMIT 1000", {id});
}

// "+ 0" keeps the engines from walking the whole table, or all of the owner's links.
Result<std::optional<Link>> findPlain(Sql& sql, const Link& like) {
    return where(sql,
                 "destination_hash = ?1 AND destination = ?2 AND owner_id + 0 = ?3 AND domain = ?4 AND "
                 "redirect_status = ?5 AND is_alias = 0 AND is_strict = 0 AND forwards_query = 0 AND "
                 "password_hash = '' AND max_clicks IS NULL AND expires_at IS NULL AND revoked_at IS NULL "
                 "ORDER BY id + 0 LIMIT 1",
                 {hashOf(like.destination), like.destination, like.ownerId, like.domain,
                  Link::defaultRedirectStatus})
        .map(firstOf);
}

Result<std::optional<Link>> findImported(Sql& sql, qint64 importHash) {
    return where(sql, "import_hash = ?1", {importHash}).map(firstOf);
}

Result<std::vector<Link>> expiring(Sql& sql, ExpiryStage stage, Time until) {
    return where(sql, "expiry_stage = ?1 AND expires_at <= ?2 ORDER BY expires_at LIMIT 500",
                 {static_cast<int>(stage), until});
}

Result<void> setExpiryStage(Sql& sql, qint64 linkId, ExpiryStage stage) {
    return sql.execute("UPDATE links SET expiry_stage = ?1 WHERE id = ?2", {static_cast<int>(stage), linkId});
}

Result<qint64> insert(Sql& sql, const Link& link, std::optional<qint64> importHash) {
    const ExpiryStage stage =
        link.expiresAt && *link.expiresAt <= link.updatedAt ? ExpiryStage::Announced : ExpiryStage::Ahead;
    Row values = changeableValues(link);
    values.insert(values.end(), {link.code.utf8(), link.code.folded(), link.domain, link.isAlias,
                                 link.ownerId, link.createdAt, static_cast<int>(stage), importHash});
    WAYPOST_TRY(
        const qint64 id,
        sql.insert(
            "INSERT INTO links (destination, destination_hash, title, folded_title, redirect_status, "
            "version, updated_at, expires_at, revoked_at, is_strict, tags, forwards_query, password_hash, "
            "max_clicks, code, folded_code, domain, is_alias, owner_id, created_at, expiry_stage, "
            "import_hash) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, "
            "?16, ?17, ?18, ?19, ?20, ?21, ?22)",
            values));
    WAYPOST_CHECK(
        sql.execute("INSERT INTO link_clicks (link_id, clicks) VALUES (?1, ?2)", {id, link.clicks}));
    WAYPOST_CHECK(tags::replace(sql, {}, {.id = id, .tags = link.tags, .createdAt = link.createdAt}));
    return id;
}

Result<void> update(Sql& sql, const Link& before, const Link& link) {
    Row values = changeableValues(link);
    values.emplace_back(link.id);
    WAYPOST_CHECK(sql.execute(
        "UPDATE links SET destination = ?1, destination_hash = ?2, title = ?3, folded_title = ?4, "
        "redirect_status = ?5, version = ?6, updated_at = ?7, expires_at = ?8, revoked_at = ?9, is_strict = "
        "?10, "
        "tags = ?11, forwards_query = ?12, password_hash = ?13, max_clicks = ?14, "
        "expiry_stage = CASE WHEN expires_at = ?8 THEN expiry_stage ELSE 0 END WHERE id = ?15",
        values));
    if (before.destination != link.destination || before.title != link.title)
        WAYPOST_CHECK(search::dropBlockOf(sql, link.id));
    // Nobody is warned of a revoked link's expiry.
    if (before.revokedAt && link.status(link.updatedAt) == LinkStatus::Active)
        WAYPOST_CHECK(setExpiryStage(sql, link.id, ExpiryStage::Ahead));
    if (link.isErased()) WAYPOST_CHECK(eraseTraces(sql, link.id));
    return tags::replace(sql, before.tags, link);
}

} // namespace waypost::storage::links
