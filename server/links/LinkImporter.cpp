#include "server/links/LinkImporter.h"

#include "server/base/Secrets.h"
#include "server/links/LinkRules.h"
#include "server/storage/AccountTable.h"
#include "server/storage/AuditTable.h"
#include "server/storage/LinkTable.h"

#include <QtEndian>

#include <unordered_map>
#include <unordered_set>

namespace waypost {
namespace {

using namespace storage;
using Imported = LinkImporter::Imported;

struct Draft {
    Link link;
    std::optional<qint64> importHash; // where the item had no code
};

tl::unexpected<Error> refuse(const QString& field, const QString& detail) {
    return fail(ErrorKind::Invalid, "invalid_field", detail, field);
}

Result<void> applyPast(Link& link, const api::ImportLink& item, Time now) {
    link.createdAt = item.createdAt.value_or(now);
    // A day's grace, for exports whose times have no zone.
    if (link.createdAt < Time() || link.createdAt > now + std::chrono::days(1))
        return refuse("created_at", "The time of creation, " + formatTime(link.createdAt) +
                                        ", is in the future or before 1970.");
    link.clicks = item.clicks.value_or(0);
    if (link.clicks < 0 || link.clicks > 1'000'000'000'000'000)
        return refuse("clicks", "The clicks must be from 0 to 10^15.");
    if (item.expiryDate) {
        WAYPOST_TRY(link.expiresAt, inField("expiry_date", parseTime(*item.expiryDate)));
    }
    link.revokedAt = item.revokedAt;
    if (item.status == LinkStatus::Revoked) link.revokedAt = link.revokedAt.value_or(now);
    if (item.passwordHash && !isPasswordHash(*item.passwordHash))
        return refuse("password_hash",
                      "The password's hash is not one of Argon2id that takes at most 256 MiB.");
    link.passwordHash = item.passwordHash ? item.passwordHash->toLatin1() : hashOfPassword(item.password);
    if (item.erased.value_or(false)) link.erase(now);
    if (item.status.value_or(LinkStatus::Active) != LinkStatus::Active &&
        link.status(now) == LinkStatus::Active)
        return refuse("status", "The status is " + nameOf(*item.status) +
                                    ", but no expiry or click limit makes it so.");
    return {};
}

Result<Draft> draftOf(const QJsonValue& json, const Account& actor, const Site& site, Time now) {
    WAYPOST_TRY(const auto item, api::decode<api::ImportLink>(json, api::UnknownFields::Refuse));
    api::CreateLink request = item; // NOLINT(cppcoreguidelines-slicing)
    request.expiryDate.reset();
    // Any destination will do for a link that is erased next.
    if (item.erased.value_or(false) && item.customAlias) request.longUrl = "https://erased.invalid/";
    WAYPOST_TRY(Link link, draftLink(request, site, now));
    link.isAlias = item.customAlias && item.alias.value_or(false);
    link.ownerId = item.owner.value_or(actor.id);
    WAYPOST_CHECK(applyPast(link, item, now));
    if (item.customAlias) return Draft{std::move(link)};

    // Without the clicks, which a later export of the same rows has more of.
    api::ImportLink lasting = item;
    lasting.clicks.reset();
    if (lasting.password) lasting.password = QString();
    return Draft{std::move(link), qFromBigEndian<qint64>(digest(api::toJson(lasting)).constData())};
}

// One batch's transaction. It reads all the codes at once, since a round trip for each would take longest.
class Intake {
public:
    Intake(Sql& sql, const Account& actor, bool dryRun) : m_sql(sql), m_actor(actor), m_dryRun(dryRun) {}

    std::vector<changes::Change> logged;

    Result<LinkImporter::Outcomes> run(const std::vector<Result<Draft>>& drafts, Time now) {
        std::vector<std::string> codes;
        for (const Result<Draft>& draft : drafts)
            if (draft) codes.push_back(draft->link.code.folded());
        WAYPOST_TRY(auto existing, links::withFoldedCodes(m_sql, codes));
        for (Link& link : existing) m_families[link.name().key()].push_back(std::move(link));

        LinkImporter::Outcomes outcomes;
        outcomes.reserve(drafts.size());
        for (const Result<Draft>& draft : drafts) {
            const auto& outcome =
                outcomes.emplace_back(draft.and_then([this](const Draft& it) { return take(it); }));
            if (!outcome && outcome.error().kind >= ErrorKind::Internal) return fail(outcome.error());
        }
        // One entry stands for all the codes that no node can have cached as anything but unknown.
        if (m_hasWritten) WAYPOST_CHECK(log(changes::Kind::Absences, {}, now));
        return outcomes;
    }

private:
    Result<Imported> take(const Draft& draft) {
        Link link = draft.link;
        WAYPOST_CHECK(checkOwner(link.ownerId));
        if (draft.importHash) {
            WAYPOST_TRY(auto earlier, links::findImported(m_sql, *draft.importHash));
            if (earlier) return Imported{*std::move(earlier), false};
            if (m_dryRun && !m_hashesSeen.insert(*draft.importHash).second)
                return Imported{std::move(link), false};
            for (int attempt = 1; !isFree(link, m_families[link.name().key()]); ++attempt) {
                link.code = replacementFor(link.code, attempt);
                WAYPOST_TRY(auto family, links::family(m_sql, link.name().key()));
                m_families[link.name().key()] = std::move(family.links);
            }
        }
        std::vector<Link>& family = m_families[link.name().key()];
        if (!isFree(link, family)) {
            const Link* holder = linkNamed(link.code, family);
            if (holder != nullptr && holder->destination == link.destination) return Imported{*holder, false};
            return fail(ErrorKind::Conflict, "alias_taken",
                        "The code \"" + link.code.text() + "\" is taken by a link that leads elsewhere.",
                        "custom_alias");
        }
        if (!m_dryRun) WAYPOST_CHECK(write(link, draft.importHash, !family.empty()));
        family.push_back(link);
        return Imported{std::move(link)};
    }

    Result<void> write(Link& link, std::optional<qint64> importHash, bool joinsFamily) {
        m_hasWritten = true;
        WAYPOST_TRY(link.id, links::insert(m_sql, link, importHash));
        if (joinsFamily) WAYPOST_CHECK(log(changes::Kind::Link, link.name().key(), link.updatedAt));
        return audit::record(m_sql, m_actor, link.updatedAt, "link.imported", link);
    }

    Result<void> checkOwner(qint64 id) {
        if (m_owners.contains(id)) return {};
        const auto owner = accounts::find(m_sql, id);
        if (!owner && owner.error().kind == ErrorKind::NotFound)
            return refuse("owner", QString("There is no account %1.").arg(id));
        WAYPOST_CHECK(owner);
        m_owners.insert(id);
        return {};
    }

    Result<void> log(changes::Kind kind, const std::string& subject, Time now) {
        WAYPOST_TRY(logged.emplace_back(), changes::append(m_sql, kind, subject, now));
        return {};
    }

    Sql& m_sql;
    const Account& m_actor;
    bool m_dryRun;
    bool m_hasWritten = false;
    std::unordered_map<std::string, std::vector<Link>> m_families;
    std::unordered_set<qint64> m_hashesSeen; // in a dry run, which stores none
    QSet<qint64> m_owners;
};

} // namespace

Result<LinkImporter::Outcomes> LinkImporter::import(const Account& actor,
                                                    const std::vector<QJsonValue>& items, bool dryRun) const {
    const Time now = clock.now();
    std::vector<Result<Draft>> drafts;
    drafts.reserve(items.size());
    RandomCodes standIns; // a dry run leases no numbers
    for (const QJsonValue& item : items) {
        Result<Draft>& draft = drafts.emplace_back(draftOf(item, actor, site, now));
        if (!draft || !draft->importHash) continue;
        WAYPOST_TRY(draft->link.code, dryRun ? standIns.next() : codes.next());
    }

    std::vector<changes::Change> logged;
    const auto job = [&](Sql& sql) {
        Intake intake(sql, actor, dryRun);
        auto outcomes = intake.run(drafts, now);
        logged = std::move(intake.logged);
        return outcomes;
    };
    auto outcomes = dryRun ? database.scan(job) : database.write(job);
    if (outcomes && !logged.empty()) announcer.announce(logged);
    return outcomes;
}

} // namespace waypost
