#include "server/links/Expiries.h"

#include "server/storage/AccountTable.h"
#include "server/storage/AuditTable.h"
#include "server/storage/LinkTable.h"

namespace waypost {
namespace {

using namespace storage;
using Stage = links::ExpiryStage;

Result<void> warnOwners(Sql& sql, Notifier& notifier, const std::vector<Link>& links, Time now) {
    std::map<qint64, std::vector<const Link*>> byOwner;
    for (const Link& link : links) {
        WAYPOST_CHECK(links::setExpiryStage(sql, link.id, Stage::Warned));
        if (link.status(now) == LinkStatus::Active) byOwner[link.ownerId].push_back(&link);
    }
    for (const auto& [ownerId, owned] : byOwner) {
        WAYPOST_TRY(const Account owner, accounts::find(sql, ownerId));
        WAYPOST_CHECK(notifier.linksExpiring(sql, owner, owned, now));
    }
    return {};
}

Result<void> announceExpired(Sql& sql, Notifier& notifier, const std::vector<Link>& links, Time now) {
    for (const Link& link : links) {
        WAYPOST_CHECK(links::setExpiryStage(sql, link.id, Stage::Announced));
        if (link.revokedAt) continue;
        WAYPOST_CHECK(audit::record(sql, serverAccount(), now, "link.expired", link,
                                    {{"status", {"active", "expired"}}}));
        WAYPOST_CHECK(notifier.linkChanged(sql, api::Event::LinkExpired, link, now));
    }
    return {};
}

} // namespace

Result<bool> Expiries::announce() const {
    const Time now = clock.now();
    const bool warns = notifier.hasMail() && settings.expiryNotice;
    const auto step = [&](Stage stage, Time until, const auto& act, Duration along = {}) -> Result<bool> {
        const auto due = [&](Sql& sql) { return links::expiring(sql, stage, until + along); };
        // A read first, since there is nearly always nothing to do.
        WAYPOST_TRY(const auto seen,
                    database.lookUp([&](Sql& sql) { return links::expiring(sql, stage, until); }));
        if (seen.empty()) return false;
        WAYPOST_CHECK(database.write([&](Sql& sql) {
            return due(sql).and_then(
                [&](const std::vector<Link>& links) { return act(sql, notifier, links, now); });
        }));
        notifier.committed();
        return true;
    };
    WAYPOST_TRY(const bool unwarned, step(Stage::Ahead, now, announceExpired));
    WAYPOST_TRY(const bool warned, step(Stage::Warned, now, announceExpired));
    if (!warns || unwarned) return unwarned || warned;
    // Links that are nearly due go along, so that an owner gets one mail for many.
    WAYPOST_TRY(const bool ahead,
                step(Stage::Ahead, now + *settings.expiryNotice, warnOwners, *settings.expiryNotice / 10));
    return warned || ahead;
}

} // namespace waypost
