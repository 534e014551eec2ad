#pragma once

#include "server/api/LinkTypes.h"
#include "server/links/Site.h"
#include "server/storage/Database.h"
#include "server/storage/LinkTable.h"

namespace waypost {

tl::unexpected<Error> noSuchLink(const QString& code);
// The link that `code` names, or NotFound.
Result<Link> memberOf(const storage::links::Family& family, const Code& code);

// Reads links for the API, always from the database.
class LinkFinder {
public:
    LinkFinder(storage::Database& database, const Site& site, const Clock& clock)
        : m_database(database), m_site(site), m_clock(clock) {}

    Result<api::Link> show(const Code& code);
    Result<api::Page<api::Link>> list(const api::LinkQuery& query);
    Result<api::Page<api::HistoryEntry>> history(const Code& code, int limit, const QString& cursor);

private:
    Result<Link> find(const Code& code);

    storage::Database& m_database;
    const Site& m_site;
    const Clock& m_clock;
};

} // namespace waypost
