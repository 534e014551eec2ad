#pragma once

#include "server/api/LinkTypes.h"
#include "server/api/StatsTypes.h"
#include "server/links/Site.h"
#include "server/storage/Database.h"
#include "server/storage/LinkList.h"
#include "server/storage/LinkTable.h"

namespace waypost {

// A code that can't exist is NotFound, like any other that doesn't.
Result<LinkName> parseLinkName(const QString& code, const QString& domain, const Site& site);
// The link that `name` names, or NotFound.
Result<Link> memberOf(const storage::links::Family& family, const LinkName& name);

// Reads links for the API, always from the database. Where a protected link leads, or has led, is kept
// from every reader but its owner and admins.
class LinkFinder {
public:
    LinkFinder(storage::Database& database, const Site& site, const Clock& clock)
        : m_database(database), m_site(site), m_clock(clock) {}

    Result<api::Link> show(const Account& reader, const LinkName& name);
    Result<api::Page<api::Link>> list(const Account& reader, const api::LinkQuery& query);
    Result<api::Page<api::HistoryEntry>> history(const Account& reader, const LinkName& name, int limit,
                                                 const QString& cursor);
    Result<api::Page<api::Tag>> tags(int limit, const QString& cursor);
    // Of that link, if there is one.
    Result<api::Stats> stats(const std::optional<LinkName>& name, const api::StatsQuery& query);

private:
    Result<Link> find(const LinkName& name);
    [[nodiscard]] api::Link present(const Link& link, const Account& reader, Time now) const;
    [[nodiscard]] Result<storage::links::Filter> filterFor(const Account& reader,
                                                           const api::LinkQuery& query) const;

    storage::Database& m_database;
    const Site& m_site;
    const Clock& m_clock;
};

} // namespace waypost
