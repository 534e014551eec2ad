#include "server/links/LinkEditor.h"

#include "server/base/Bytes.h"
#include "server/links/LinkFinder.h"
#include "server/links/LinkRules.h"
#include "server/storage/AuditTable.h"
#include "server/storage/ClickTable.h"

#include <algorithm>

namespace waypost {
namespace {

using namespace storage;

Result<void> refuseIfErased(const Link& link) {
    if (!link.isErased()) return {};
    return fail(ErrorKind::Conflict, "link_erased",
                "The link \"" + link.code.text() + "\" was erased, which can't be undone.");
}

// A takedown holds: a member can't restore the link, nor erase it and with it the record.
Result<void> refuseIfUndoingTakedown(Sql& sql, const Account& actor, const Link& before, const Link& after) {
    const bool undoes = before.revokedAt && (!after.revokedAt || after.isErased() != before.isErased());
    if (!undoes || actor.role == Role::Admin) return {};
    WAYPOST_TRY(const auto revoker, audit::revokerOf(sql, before.id));
    if (revoker == actor.id) return {};
    return fail(ErrorKind::Forbidden, "revoked_by_admin",
                "An admin revoked this link, so only an admin can restore or erase it.");
}

// An admin's revoke changes nothing in a link that its owner has revoked, but it makes that a takedown.
Result<void> recordTakedown(Sql& sql, const Account& actor, const Link& link, Time now) {
    WAYPOST_TRY(const auto revoker, audit::revokerOf(sql, link.id));
    if (actor.id == link.ownerId || revoker != link.ownerId) return {};
    return audit::record(sql, actor, now, "link.revoked", link);
}

} // namespace

struct LinkEditor::Changed {
    Link link;
    Resolution resolution;
    changes::Change logged;

    // `link` is a member of `family`, as it is now.
    static Result<Changed> log(Sql& sql, links::Family family, const Link& link, Time now) {
        WAYPOST_TRY(const auto logged, changes::append(sql, changes::Kind::Link, link.name().key(), now));
        *linkNamed(link.code, family.links) = link;
        family.stamp = logged.position;
        return Changed{link, family.resolution(), logged};
    }
};

Result<LinkEditor::Changed> LinkEditor::changeOne(Sql& sql, const Account& actor, const Target& target,
                                                  const Mutation& mutation, Time now) {
    WAYPOST_TRY(const links::Family family, links::family(sql, target.name.key()));
    WAYPOST_TRY(const Link before, memberOf(family, target.name));
    if (!before.isManagedBy(actor))
        return fail(ErrorKind::Forbidden, "not_owner", "A member can change only their own links.");
    if (target.ifVersion && std::ranges::count(*target.ifVersion, before.version) == 0)
        return fail(ErrorKind::Stale, "version_mismatch",
                    QString("The link has been changed since you read it. It is now at version %1.")
                        .arg(before.version));

    Link after = before;
    WAYPOST_CHECK(mutation.apply(after, now));
    WAYPOST_CHECK(refuseIfUndoingTakedown(sql, actor, before, after));
    if (const api::FieldChanges changes = differences(&before, after); !changes.isEmpty()) {
        ++after.version;
        after.updatedAt = now;
        WAYPOST_CHECK(links::update(sql, before, after));
        WAYPOST_CHECK(audit::record(sql, actor, now, mutation.action, after,
                                    after.isErased() ? api::FieldChanges() : changes));
        // To a webhook an erase is a revoke, with "erased" set.
        const api::Event event = fromName<api::Event>(mutation.action).value_or(api::Event::LinkRevoked);
        WAYPOST_CHECK(m_notifier.linkChanged(sql, event, after, now));
    } else if (mutation.action == revoking().action) {
        WAYPOST_CHECK(recordTakedown(sql, actor, after, now));
    }
    // Even if nothing changed: the same change, made a moment ago, may not have reached every cache.
    return Changed::log(sql, family, after, now);
}

Result<api::BulkAnswer> LinkEditor::change(const Account& actor, const std::vector<Result<Target>>& targets,
                                           const Mutation& mutation) {
    const Time now = m_clock.now();
    const auto transaction = [&](Sql& sql) -> Result<std::vector<Result<Changed>>> {
        std::vector<Result<Changed>> outcomes;
        for (const Result<Target>& target : targets) {
            const auto& outcome = outcomes.emplace_back(
                target.and_then([&](const Target& it) { return changeOne(sql, actor, it, mutation, now); }));
            if (!outcome && outcome.error().kind >= ErrorKind::Internal) return fail(outcome.error());
        }
        return outcomes;
    };
    WAYPOST_TRY(const auto outcomes, m_database.write(transaction));

    std::vector<changes::Change> logged;
    for (const Result<Changed>& changed : outcomes) {
        if (!changed) continue;
        m_tiers.warm(changed->logged.subject, changed->resolution);
        logged.push_back(changed->logged);
    }
    api::BulkAnswer answer{logged.empty() ? api::Confirmation{.confirmed = true}
                                          : m_announcer.announce(logged)};
    m_notifier.committed();
    for (const Result<Changed>& changed : outcomes) {
        answer.items.push_back(
            changed ? api::BatchOutcome{200, {true, api::Link::from(changed->link, m_site.baseUrl(), now)}}
                    : api::BatchOutcome::refused(changed.error()));
        if (changed)
            m_log.info(mutation.action, {{"code", toText(changed->link.name().text())},
                                         {"actor", actor.name},
                                         {"version", changed->link.version},
                                         {"confirmed", answer.confirmed}});
    }
    return answer;
}

Result<api::ChangedLink> LinkEditor::change(const Account& actor, const Target& target,
                                            const Mutation& mutation) {
    WAYPOST_TRY(const api::BulkAnswer answer, change(actor, std::vector<Result<Target>>{target}, mutation));
    const api::BatchOutcome& outcome = answer.items.front();
    if (outcome.link.value)
        return api::ChangedLink{static_cast<const api::Confirmation&>(answer), *outcome.link.value};
    return fail(outcome.error.value.value_or(api::Problem()).toError());
}

LinkEditor::Mutation LinkEditor::revoking() {
    return {"link.revoked", [](Link& link, Time now) -> Result<void> {
                link.revokedAt = link.revokedAt.value_or(now);
                return {};
            }};
}

LinkEditor::Mutation LinkEditor::restoring() const {
    return {"link.restored", [this](Link& link, Time /*now*/) -> Result<void> {
                WAYPOST_CHECK(refuseIfErased(link));
                // Its host may have been blocked meanwhile.
                if (link.revokedAt)
                    WAYPOST_CHECK(parseDestination(QString::fromLatin1(link.destination), m_site));
                link.revokedAt.reset();
                return {};
            }};
}

Result<LinkEditor::Mutation> LinkEditor::mutationFor(const api::BulkChange& request) const {
    if (!request.action)
        return fail(ErrorKind::Invalid, "missing_field",
                    "This needs \"action\": " + namesOf(api::BulkAction{}).join(", ") + u'.', "action");
    const bool adds = request.action == api::BulkAction::Tag;
    if ((adds || request.action == api::BulkAction::Untag) == request.tags.empty())
        return fail(ErrorKind::Invalid, "invalid_field",
                    "The actions tag and untag need \"tags\", and the others take none.", "tags");
    if (request.tags.empty()) return request.action == api::BulkAction::Revoke ? revoking() : restoring();

    WAYPOST_TRY(const QStringList tags,
                inField("tags", parseTags({request.tags.begin(), request.tags.end()})));
    return Mutation{"link.updated", [tags, adds](Link& link, Time /*now*/) -> Result<void> {
                        WAYPOST_CHECK(refuseIfErased(link));
                        if (adds) {
                            WAYPOST_TRY(link.tags, inField("tags", parseTags(link.tags + tags)));
                            return {};
                        }
                        for (const QString& tag : tags)
                            link.tags.removeIf(
                                [&](const QString& own) { return foldCase(own) == foldCase(tag); });
                        return {};
                    }};
}

Result<api::BulkAnswer> LinkEditor::changeMany(const Account& actor, const api::BulkChange& request) {
    WAYPOST_TRY(const Mutation mutation, mutationFor(request));
    std::vector<Result<Target>> targets;
    targets.reserve(request.links.size());
    for (const QString& link : request.links)
        targets.push_back(
            parseLinkName(link.section(u'@', 0, 0), link.section(u'@', 1), m_site).map([](LinkName name) {
                return Target{std::move(name)};
            }));
    return change(actor, targets, mutation);
}

Result<api::ChangedLink> LinkEditor::edit(const Account& actor, const Target& target,
                                          const api::EditLink& edit) {
    WAYPOST_CHECK(checkPassword(edit.password.value));
    const QByteArray passwordHash = hashOfPassword(edit.password.value);
    return change(actor, target, {"link.updated", [&](Link& link, Time now) -> Result<void> {
                                      WAYPOST_CHECK(refuseIfErased(link));
                                      if (edit.password.given) link.passwordHash = passwordHash;
                                      return applyEdit(link, edit, m_site, now);
                                  }});
}

Result<api::ChangedLink> LinkEditor::revoke(const Account& actor, const Target& target) {
    return change(actor, target, revoking());
}

Result<api::ChangedLink> LinkEditor::restore(const Account& actor, const Target& target) {
    return change(actor, target, restoring());
}

Result<api::ChangedLink> LinkEditor::erase(const Account& actor, const Target& target) {
    return change(actor, target, {"link.erased", [](Link& link, Time now) -> Result<void> {
                                      link.erase(now);
                                      return {};
                                  }});
}

Result<Redirect> LinkEditor::spendClick(const LinkName& name, const QByteArray& passwordHash) {
    std::optional<Changed> usedUp;
    const auto transaction = [&](Sql& sql) -> Result<Redirect> {
        usedUp.reset();
        const Time now = m_clock.now();
        WAYPOST_TRY(const links::Family family, links::family(sql, name.key()));
        WAYPOST_TRY(Link link, memberOf(family, name));
        Redirect before = Redirect::from(link);
        if (link.status(now) != LinkStatus::Active) return before;
        if (link.passwordHash != passwordHash)
            return fail(ErrorKind::Stale, "password_changed", "The link's password has changed.");
        WAYPOST_CHECK(clicks::addToTotal(sql, link.id, 1));
        ++link.clicks;
        if (link.isUsedUp()) {
            WAYPOST_TRY(usedUp, Changed::log(sql, family, link, now));
        }
        return before;
    };
    auto before = m_database.write(transaction);
    if (before && usedUp) {
        m_tiers.warm(name.key(), usedUp->resolution);
        m_announcer.announce({usedUp->logged});
    }
    return before;
}

} // namespace waypost
