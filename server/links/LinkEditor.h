#pragma once

#include "server/api/LinkTypes.h"
#include "server/cluster/Announcer.h"
#include "server/domain/Account.h"
#include "server/links/Site.h"
#include "server/outbox/Notifier.h"
#include "server/storage/Database.h"

namespace waypost {

// Changes links. Once a call has answered `confirmed`, no request gets the link as it was.
// Repeating a change is harmless, and leaves the version and the history alone.
class LinkEditor {
public:
    struct Target {
        Account actor;
        Code code;
        std::optional<std::vector<qint64>> ifVersion; // fail with Stale unless it is one of these
    };

    LinkEditor(storage::Database& database, LowerTiers& tiers, Announcer& announcer, Notifier& notifier,
               const Site& site, const Clock& clock, Logger& log)
        : m_database(database), m_tiers(tiers), m_announcer(announcer), m_notifier(notifier), m_site(site),
          m_clock(clock), m_log(log) {}

    Result<api::ChangedLink> edit(const Target& target, const api::EditLink& edit);
    Result<api::ChangedLink> revoke(const Target& target);
    Result<api::ChangedLink> restore(const Target& target);
    // Revokes, and wipes the destination, title and history for good. The code stays reserved.
    Result<api::ChangedLink> erase(const Target& target);

private:
    using Mutation = std::function<Result<void>(Link&, Time now)>;

    Result<api::ChangedLink> change(const Target& target, const QString& action, const Mutation& mutate);

    storage::Database& m_database;
    LowerTiers& m_tiers;
    Announcer& m_announcer;
    Notifier& m_notifier;
    const Site& m_site;
    const Clock& m_clock;
    Logger& m_log;
};

} // namespace waypost
