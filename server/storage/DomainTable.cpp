#include "server/storage/DomainTable.h"

namespace waypost::storage::domains {
namespace {

api::Domain domainFrom(const Row& row) {
    const auto optional = [](const Value& url) {
        return url.isNull() ? std::nullopt : std::optional(url.text());
    };
    return {row.at(0).text(), row.at(0).text().isEmpty(), optional(row.at(1)), optional(row.at(2))};
}

} // namespace

Result<std::vector<api::Domain>> all(Sql& sql) {
    WAYPOST_TRY(
        auto domains,
        sql.queryAs(domainFrom, "SELECT host, root_url, not_found_url FROM domains ORDER BY host", {}));
    if (domains.empty() || !domains.front().isDefault) domains.insert(domains.begin(), {.isDefault = true});
    return domains;
}

Result<api::Domain> find(Sql& sql, const QString& host) {
    WAYPOST_TRY(const auto domains, all(sql));
    const auto found = std::ranges::find(domains, host, &api::Domain::host);
    if (found != domains.end()) return *found;
    return fail(ErrorKind::NotFound, "domain_not_found", "There is no short domain " + host + u'.', "domain");
}

Result<void> put(Sql& sql, const api::Domain& domain) {
    return sql.execute(
        "INSERT INTO domains (host, root_url, not_found_url) VALUES (?1, ?2, ?3) ON CONFLICT (host) "
        "DO UPDATE SET root_url = excluded.root_url, not_found_url = excluded.not_found_url",
        {domain.host, domain.rootUrl, domain.notFoundUrl});
}

Result<bool> hasLinks(Sql& sql, const QString& host) {
    WAYPOST_TRY(const auto row,
                sql.queryOne("SELECT 1 FROM links WHERE domain = ?1 AND domain <> '' LIMIT 1", {host}));
    return row.has_value();
}

Result<void> remove(Sql& sql, const QString& host) {
    return sql.execute("DELETE FROM domains WHERE host = ?1", {host});
}

} // namespace waypost::storage::domains
