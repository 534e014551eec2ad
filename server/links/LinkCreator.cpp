#include "server/links/LinkCreator.h"

#include "server/links/LinkRules.h"
#include "server/storage/AuditTable.h"
#include "server/storage/ChangeLog.h"
#include "server/storage/DomainTable.h"
#include "server/storage/LinkTable.h"

#include <algorithm>

namespace waypost {
namespace {

using namespace storage;

struct Draft {
    Link link;
    bool mayReuse = false;
    std::optional<QString> password;
};

// What the transaction did for one item.
struct Stored {
    enum class How : std::uint8_t { Made, Reused, Replayed };

    How how = How::Made;
    Link link;
    links::Family family; // with the link in it; empty where the link was reused
    std::optional<changes::Change> logged;
    std::optional<idempotency::Record> firstAnswer;
};

Result<Stored> insert(Sql& sql, const Account& actor, Link link) {
    // It may have been removed a moment ago.
    if (!link.domain.empty()) WAYPOST_CHECK(domains::find(sql, QString::fromStdString(link.domain)));
    WAYPOST_TRY(links::Family family, links::family(sql, link.name().key()));
    for (int attempt = 1; !isFree(link, family.links); ++attempt) {
        if (link.isAlias) return aliasTaken(link.code);
        link.code = replacementFor(link.code, attempt);
        WAYPOST_TRY(family, links::family(sql, link.name().key()));
    }
    WAYPOST_TRY(link.id, links::insert(sql, link));
    WAYPOST_CHECK(
        audit::record(sql, actor, link.createdAt, "link.created", link, differences(nullptr, link)));

    // Nobody can have asked for a fresh generated code, so no cache holds anything under its key.
    std::optional<changes::Change> logged;
    if (link.isAlias || !family.links.empty()) {
        WAYPOST_TRY(logged, changes::append(sql, changes::Kind::Link, link.name().key(), link.createdAt));
        family.stamp = logged->position;
    }
    family.links.push_back(link);
    return Stored{Stored::How::Made, std::move(link), std::move(family), logged};
}

Result<Stored> reuseOrInsert(Sql& sql, const Account& actor, const Draft& draft) {
    if (draft.mayReuse) {
        WAYPOST_TRY(auto existing, links::findPlain(sql, draft.link));
        if (existing) return Stored{Stored::How::Reused, *std::move(existing)};
    }
    return insert(sql, actor, draft.link);
}

Result<Stored> replay(Sql& sql, const idempotency::Record& record) {
    WAYPOST_TRY(const links::Family family, links::family(sql, record.name.key()));
    const Link* link = linkNamed(record.name.code, family.links);
    if (link == nullptr)
        return fail(ErrorKind::Internal, "link_missing",
                    "The link that this Idempotency-Key made is missing.");
    // The first attempt may not have got as far as telling the nodes.
    const changes::Change logged{changes::Kind::Link, record.name.key(), family.stamp};
    return Stored{Stored::How::Replayed, *link, family, link->isAlias ? std::optional(logged) : std::nullopt,
                  record};
}

struct Tally {
    std::vector<Result<Stored>> items;
    qint64 spent = 0;
    qint64 refused = 0;
};

// One call's transaction.
struct Creation {
    const Account& actor;
    const std::vector<Result<Draft>>& drafts;
    const std::optional<idempotency::Key>& once;
    const Grant& grant;
    Notifier& notifier;
    const QString& baseUrl;
    Time now;

    Result<Tally> operator()(Sql& sql) const {
        WAYPOST_TRY(const auto earlier, earlierAnswers(sql));
        Tally tally;
        for (std::size_t item = 0; item < drafts.size(); ++item) {
            // A replay comes before the rules: the expiry that it asked for may have passed by now.
            const auto record = earlier.find(item);
            auto stored =
                record != earlier.end() ? replay(sql, record->second) : storeIfAllowed(sql, item, tally);
            const bool isRefusal = !stored && stored.error().code == grant.refusal.code;
            if (!stored && !isRefusal && stored.error().kind >= ErrorKind::Internal)
                return fail(stored.error());
            tally.items.push_back(std::move(stored));
        }
        std::vector<const Link*> made;
        for (const Result<Stored>& item : tally.items)
            if (item && item->how == Stored::How::Made) made.push_back(&item->link);
        WAYPOST_CHECK(notifier.linksCreated(sql, actor, made, now));
        return tally;
    }

    Result<Stored> storeIfAllowed(Sql& sql, std::size_t item, Tally& tally) const {
        WAYPOST_CHECK(drafts[item]);
        if (tally.spent == grant.granted) {
            ++tally.refused;
            return fail(grant.refusal);
        }
        ++tally.spent;
        return store(sql, item);
    }

    Result<std::map<std::size_t, idempotency::Record>> earlierAnswers(Sql& sql) const {
        if (!once) return {};
        WAYPOST_TRY(auto records, idempotency::find(sql, *once));
        std::map<std::size_t, idempotency::Record> byItem;
        for (idempotency::Record& record : records) {
            if (!record.requestHash.isEmpty() && record.requestHash != once->requestHash)
                return fail(ErrorKind::Unprocessable, "idempotency_key_reused",
                            "This Idempotency-Key was used for a different request.", "Idempotency-Key");
            byItem[record.item] = std::move(record);
        }
        return byItem;
    }

    Result<Stored> store(Sql& sql, std::size_t item) const {
        WAYPOST_TRY(Stored stored, reuseOrInsert(sql, actor, *drafts[item]));
        if (once) {
            const idempotency::Record record{item, once->requestHash, stored.link.name(),
                                             stored.how == Stored::How::Reused,
                                             api::toJson(api::Link::from(stored.link, baseUrl, now))};
            WAYPOST_CHECK(idempotency::record(sql, *once, record, stored.link.id, now));
        }
        return stored;
    }
};

Result<Tally> refuseAll(const std::vector<Result<Draft>>& drafts, const Grant& grant) {
    Tally tally;
    for (const Result<Draft>& draft : drafts) {
        tally.items.emplace_back(fail(draft ? grant.refusal : draft.error()));
        if (draft) ++tally.refused;
    }
    return tally;
}

Result<Draft> draftOf(const Result<api::CreateLink>& request, const Account& actor, const Site& site,
                      Time now) {
    WAYPOST_CHECK(request);
    WAYPOST_TRY(Link link, draftLink(*request, site, now));
    link.ownerId = actor.id;
    const bool isPlain = !link.isAlias && !link.isStrict && !link.expiresAt && !link.forwardsQuery &&
                         !link.maxClicks && !request->password &&
                         link.redirectStatus == Link::defaultRedirectStatus;
    return Draft{std::move(link), isPlain && request->reuse.value_or(false), request->password};
}

CreatedLink answerFor(const Stored& stored, const QString& baseUrl, Time now) {
    const api::Link current = api::Link::from(stored.link, baseUrl, now);
    if (!stored.firstAnswer) return {current, stored.how == Stored::How::Reused};
    // An erase wipes the first answer too.
    return {api::fromJson<api::Link>(stored.firstAnswer->answer, api::UnknownFields::Skip).value_or(current),
            stored.firstAnswer->reused};
}

} // namespace

LinkCreator::LinkCreator(Database& database, CodeGenerator& codes, Limiter& limiter, LowerTiers& tiers,
                         Announcer& announcer, Notifier& notifier, const Site& site, const Clock& clock,
                         Metrics& metrics)
    : m_database(database), m_codes(codes), m_limiter(limiter), m_tiers(tiers), m_announcer(announcer),
      m_notifier(notifier), m_site(site), m_clock(clock), m_created(metrics.counter(metric::linksCreated)) {}

Result<LinkCreator::Outcomes> LinkCreator::create(const Account& actor,
                                                  const std::vector<Result<api::CreateLink>>& requests,
                                                  const std::optional<idempotency::Key>& once) {
    const Time now = m_clock.now();
    std::vector<Result<Draft>> drafts;
    for (const auto& request : requests) {
        Result<Draft>& draft = drafts.emplace_back(draftOf(request, actor, m_site, now));
        if (!draft || draft->link.isAlias) continue;
        WAYPOST_TRY(draft->link.code, m_codes.next());
    }

    Outcomes outcomes{.grant =
                          m_limiter.reserve(api::Policy::Create, Caller::ofAccount(actor.id),
                                            std::ranges::count(drafts, true, &Result<Draft>::has_value))};
    for (Result<Draft>& draft : drafts)
        if (draft && outcomes.grant.granted > 0) draft->link.passwordHash = hashOfPassword(draft->password);
    // A caller past its limit must not cost a transaction, unless this may be a retry.
    const Creation creation{actor, drafts, once, outcomes.grant, m_notifier, m_site.baseUrl(), now};
    const auto tally =
        outcomes.grant.granted == 0 && !once ? refuseAll(drafts, outcomes.grant) : m_database.write(creation);
    m_limiter.settle(outcomes.grant, tally ? tally->spent : 0, tally ? tally->refused : 0);
    WAYPOST_CHECK(tally);

    std::vector<changes::Change> logged;
    for (const Result<Stored>& item : tally->items) {
        outcomes.items.push_back(
            item.map([&](const Stored& made) { return answerFor(made, m_site.baseUrl(), now); }));
        if (!item || item->how == Stored::How::Reused) continue;
        m_tiers.warm(item->link.name().key(), item->family.resolution());
        if (item->logged) logged.push_back(*item->logged);
        if (item->how == Stored::How::Made) m_created.add();
    }
    // Another node may have cached that the alias does not exist.
    if (!logged.empty()) m_announcer.announce(logged);
    m_notifier.committed();
    return outcomes;
}

} // namespace waypost
