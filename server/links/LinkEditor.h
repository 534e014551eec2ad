#pragma once

#include "server/api/LinkTypes.h"
#include "server/cluster/Announcer.h"
#include "server/outbox/Notifier.h"
#include "server/storage/Database.h"

namespace waypost {

// Changes links. Once a call has answered `confirmed`, no request gets the link as it was.
// Repeating a change is harmless, and leaves the version and the history alone.
class LinkEditor {
public:
    struct Target {
        LinkName name;
        std::optional<std::vector<qint64>> ifVersion; // fail with Stale unless it is one of these
    };

    LinkEditor(storage::Database& database, LowerTiers& tiers, Announcer& announcer, Notifier& notifier,
               const Site& site, const Clock& clock, Logger& log)
        : m_database(database), m_tiers(tiers), m_announcer(announcer), m_notifier(notifier), m_site(site),
          m_clock(clock), m_log(log) {}

    Result<api::ChangedLink> edit(const Account& actor, const Target& target, const api::EditLink& edit);
    Result<api::ChangedLink> revoke(const Account& actor, const Target& target);
    Result<api::ChangedLink> restore(const Account& actor, const Target& target);
    // Revokes, and wipes all else for good. The code stays reserved.
    Result<api::ChangedLink> erase(const Account& actor, const Target& target);
    // One commit for all. A link that is refused fails alone.
    Result<api::BulkAnswer> changeMany(const Account& actor, const api::BulkChange& request);

    // Commits one click on a link that has a limit. It gives the link as it was before, and has counted
    // nothing unless that is active. Fails with Stale if the link's password is no longer `passwordHash`.
    Result<Redirect> spendClick(const LinkName& name, const QByteArray& passwordHash);

private:
    struct Mutation {
        QString action;
        std::function<Result<void>(Link&, Time now)> apply;
    };
    struct Changed;

    static Mutation revoking();
    [[nodiscard]] Mutation restoring() const;
    [[nodiscard]] Result<Mutation> mutationFor(const api::BulkChange& request) const;

    Result<Changed> changeOne(storage::Sql& sql, const Account& actor, const Target& target,
                              const Mutation& mutation, Time now);
    Result<api::BulkAnswer> change(const Account& actor, const std::vector<Result<Target>>& targets,
                                   const Mutation& mutation);
    Result<api::ChangedLink> change(const Account& actor, const Target& target, const Mutation& mutation);

    storage::Database& m_database;
    LowerTiers& m_tiers;
    Announcer& m_announcer;
    Notifier& m_notifier;
    const Site& m_site;
    const Clock& m_clock;
    Logger& m_log;
};

} // namespace waypost
