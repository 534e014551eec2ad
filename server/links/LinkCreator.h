#pragma once

#include "server/api/LinkTypes.h"
#include "server/cache/LocalCache.h"
#include "server/domain/Account.h"
#include "server/links/CodeGenerator.h"
#include "server/links/Site.h"
#include "server/storage/IdempotencyTable.h"

namespace waypost {

struct CreatedLink {
    api::Link link;
    bool reused = false;
};

class LinkCreator {
public:
    using Outcomes = std::vector<Result<CreatedLink>>;

    LinkCreator(storage::Database& database, CodeGenerator& codes, LocalCache& cache, const Site& site,
                const Clock& clock, Metrics& metrics);

    // One commit for all. An item that is refused, or that came as an error, fails alone. If the
    // whole call fails, none was made.
    Result<Outcomes> create(const Account& actor, const std::vector<Result<api::CreateLink>>& requests,
                            const std::optional<storage::idempotency::Key>& once);

private:
    storage::Database& m_database;
    CodeGenerator& m_codes;
    LocalCache& m_cache;
    const Site& m_site;
    const Clock& m_clock;
    Counter& m_created;
};

} // namespace waypost
