#include "server/links/LinkEditor.h"

#include "server/links/LinkFinder.h"
#include "server/links/LinkRules.h"
#include "server/storage/AuditTable.h"
#include "server/storage/ChangeLog.h"
#include "server/storage/IdempotencyTable.h"

#include <algorithm>

namespace waypost {
namespace {

using namespace storage;
Result<void> save(Sql& sql, const Account& actor, const QString& action, const Link& link,
                  const api::FieldChanges& changes) {
    WAYPOST_CHECK(links::update(sql, link));
    if (!link.isErased()) return audit::record(sql, actor, link.updatedAt, action, link, changes);
    WAYPOST_CHECK(audit::eraseLink(sql, link.id));
    WAYPOST_CHECK(idempotency::eraseLink(sql, link.id));
    WAYPOST_CHECK(outbox::eraseLink(sql, link.id));
    sql.scrubAfterCommit();
    return audit::record(sql, actor, link.updatedAt, action, link);
}

Result<void> refuseIfErased(const Link& link) {
    if (!link.isErased()) return {};
    return fail(ErrorKind::Conflict, "link_erased",
                "The link \"" + link.code.text() + "\" was erased, which can't be undone.");
}

} // namespace

Result<api::ChangedLink> LinkEditor::change(const Target& target, const QString& action,
                                            const Mutation& mutate) {
    const Time now = m_clock.now();
    const std::string key = target.code.folded();
    const auto transaction = [&](Sql& sql) -> Result<std::pair<links::Family, changes::Change>> {
        WAYPOST_TRY(links::Family family, links::family(sql, key));
        WAYPOST_TRY(const Link before, memberOf(family, target.code));
        if (target.actor.role != Role::Admin && target.actor.id != before.ownerId)
            return fail(ErrorKind::Forbidden, "not_owner", "A member can change only their own links.");
        if (target.ifVersion && std::ranges::count(*target.ifVersion, before.version) == 0)
            return fail(ErrorKind::Stale, "version_mismatch",
                        QString("The link has been changed since you read it. It is now at version %1.")
                            .arg(before.version));

        Link after = before;
        WAYPOST_CHECK(mutate(after, now));
        if (const api::FieldChanges changes = differences(&before, after); !changes.isEmpty()) {
            ++after.version;
            after.updatedAt = now;
            WAYPOST_CHECK(save(sql, target.actor, action, after, changes));
            // To a webhook an erase is a revoke, with "erased" set.
            const api::Event event = fromName<api::Event>(action).value_or(api::Event::LinkRevoked);
            WAYPOST_CHECK(m_notifier.linkChanged(sql, event, after, now));
        }
        // Logged even if nothing changed: the same change, made a moment ago, may not have reached every
        // cache.
        WAYPOST_TRY(const auto logged, changes::append(sql, changes::Kind::Link, key, now));
        *linkNamed(target.code, family.links) = after;
        family.stamp = logged.position;
        return std::pair(family, logged);
    };
    WAYPOST_TRY(const auto changed, m_database.write(transaction));

    const auto& [family, logged] = changed;
    m_tiers.warm(key, family.resolution());
    const api::Confirmation confirmation = m_announcer.announce({logged});
    m_notifier.committed();
    const Link& link = *linkNamed(target.code, family.links);
    m_log.info(action, {{"code", link.code.text()},
                        {"actor", target.actor.name},
                        {"version", link.version},
                        {"confirmed", confirmation.confirmed}});
    return api::ChangedLink{confirmation, api::Link::from(link, m_site.baseUrl(), now)};
}

Result<api::ChangedLink> LinkEditor::edit(const Target& target, const api::EditLink& edit) {
    return change(target, "link.updated", [&](Link& link, Time now) -> Result<void> {
        WAYPOST_CHECK(refuseIfErased(link));
        return applyEdit(link, edit, m_site, now);
    });
}

Result<api::ChangedLink> LinkEditor::revoke(const Target& target) {
    return change(target, "link.revoked", [](Link& link, Time now) -> Result<void> {
        link.revokedAt = link.revokedAt.value_or(now);
        return {};
    });
}

Result<api::ChangedLink> LinkEditor::restore(const Target& target) {
    return change(target, "link.restored", [](Link& link, Time /*now*/) {
        link.revokedAt.reset();
        return refuseIfErased(link);
    });
}

Result<api::ChangedLink> LinkEditor::erase(const Target& target) {
    return change(target, "link.erased", [](Link& link, Time now) -> Result<void> {
        link.revokedAt = link.revokedAt.value_or(now);
        link.destination.clear();
        link.title.clear();
        return {};
    });
}

} // namespace waypost
