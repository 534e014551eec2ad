#pragma once

#include "server/api/LinkTypes.h"
#include "server/cluster/Announcer.h"
#include "server/domain/Account.h"
#include "server/links/CodeGenerator.h"
#include "server/links/Site.h"
#include "server/outbox/Notifier.h"
#include "server/storage/IdempotencyTable.h"

namespace waypost {

struct CreatedLink {
    api::Link link;
    bool reused = false;
};

class LinkCreator {
public:
    struct Outcomes {
        std::vector<Result<CreatedLink>> items;
        Grant grant; // what is left of the account's allowance
    };

    LinkCreator(storage::Database& database, CodeGenerator& codes, Limiter& limiter, LowerTiers& tiers,
                Announcer& announcer, Notifier& notifier, const Site& site, const Clock& clock,
                Metrics& metrics);

    // One commit for all. An item that is refused, or that came as an error, fails alone. If the
    // whole call fails, none was made. A retry that gets its first answer again spends no allowance.
    Result<Outcomes> create(const Account& actor, const std::vector<Result<api::CreateLink>>& requests,
                            const std::optional<storage::idempotency::Key>& once);

private:
    storage::Database& m_database;
    CodeGenerator& m_codes;
    Limiter& m_limiter;
    LowerTiers& m_tiers;
    Announcer& m_announcer;
    Notifier& m_notifier;
    const Site& m_site;
    const Clock& m_clock;
    Counter& m_created;
};

} // namespace waypost
