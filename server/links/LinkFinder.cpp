#include "server/links/LinkFinder.h"

#include "server/analytics/Statistics.h"
#include "server/api/Paging.h"
#include "server/links/LinkRules.h"
#include "server/ops/AuditTrail.h"
#include "server/storage/AuditTable.h"
#include "server/storage/TagTable.h"

namespace waypost {
namespace {

using namespace storage;

tl::unexpected<Error> noSuchLink(const QString& code) {
    return fail(ErrorKind::NotFound, "link_not_found",
                "There is no link with the code \"" + code.left(100) + "\".");
}

bool isHiddenFrom(const Account& reader, const Link& link) {
    return link.isProtected() && !link.isManagedBy(reader);
}

// The search finds the host's name anywhere, so this goes on until it has enough that really lead there.
Result<std::vector<Link>> leadingTo(Sql& sql, const QByteArray& host, const Account& reader,
                                    links::Filter filter, Time now) {
    const int wanted = std::exchange(filter.limit, std::max(filter.limit, 500));
    filter.text = QString::fromLatin1(host);
    std::vector<Link> found;
    while (std::ssize(found) < wanted) {
        WAYPOST_TRY(const auto page, links::list(sql, filter, now));
        std::ranges::copy_if(page, std::back_inserter(found), [&](const Link& link) {
            const auto destination = Destination::parse(QString::fromLatin1(link.destination));
            return destination && isWithin(destination->host(), host) && !isHiddenFrom(reader, link);
        });
        if (std::ssize(page) < filter.limit) break;
        filter.below = links::rankOf(page.back(), filter.order);
    }
    return found;
}

} // namespace

Result<LinkName> parseLinkName(const QString& code, const QString& domain, const Site& site) {
    WAYPOST_TRY(std::string host, site.domainNamed(domain));
    auto parsed = Code::parse(code);
    if (!parsed) return noSuchLink(code);
    return LinkName{*std::move(parsed), std::move(host)};
}

Result<Link> memberOf(const links::Family& family, const LinkName& name) {
    const Link* link = linkNamed(name.code, family.links);
    if (link == nullptr) return noSuchLink(name.code.text());
    return *link;
}

Result<Link> LinkFinder::find(const LinkName& name) {
    WAYPOST_TRY(const auto family,
                m_database.lookUp([&](Sql& sql) { return links::family(sql, name.key()); }));
    return memberOf(family, name);
}

api::Link LinkFinder::present(const Link& link, const Account& reader, Time now) const {
    api::Link presented = api::Link::from(link, m_site.baseUrl(), now);
    if (isHiddenFrom(reader, link)) presented.longUrl.reset();
    return presented;
}

Result<api::Link> LinkFinder::show(const Account& reader, const LinkName& name) {
    WAYPOST_TRY(const Link link, find(name));
    return present(link, reader, m_clock.now());
}

Result<links::Filter> LinkFinder::filterFor(const Account& reader, const api::LinkQuery& query) const {
    links::Filter filter{.text = query.text.trimmed(),
                         .tag = query.tag.trimmed(),
                         .status = query.status,
                         .ownerId = query.owner,
                         .readerId = reader.role == Role::Admin ? std::nullopt : std::optional(reader.id),
                         .order = query.order,
                         .limit = query.limit + 1};
    if (filter.text.size() > Destination::maxBytes || filter.text.contains(QChar::Null))
        return fail(ErrorKind::Invalid, "invalid_parameter",
                    "The search is longer than any link, or holds a null character.", "q");
    if (!query.domain.isEmpty()) {
        WAYPOST_TRY(filter.domain, m_site.domainNamed(query.domain));
    }
    if (!query.cursor.isEmpty()) {
        WAYPOST_TRY(const auto keys, api::parseCursor(query.cursor, 2));
        filter.below = {keys[0], keys[1]};
    }
    return filter;
}

Result<api::Page<api::Link>> LinkFinder::list(const Account& reader, const api::LinkQuery& query) {
    if (query.withPasswordHashes && reader.role != Role::Admin)
        return fail(ErrorKind::Forbidden, "role_forbids", "Only an admin's export holds password hashes.",
                    "password_hashes");
    WAYPOST_TRY(links::Filter filter, filterFor(reader, query));
    const auto pasted = m_site.linkAt(filter.text);
    if (const auto link = pasted ? find(*pasted) : fail(Error{})) {
        filter.linkId = link->id;
        filter.text.clear();
    }
    if (!query.host.isEmpty() && !query.text.isEmpty())
        return fail(ErrorKind::Invalid, "invalid_parameter", R"(A list takes "q" or "host", but not both.)",
                    "host");
    WAYPOST_TRY(const QByteArray host,
                query.host.isEmpty() ? QByteArray() : inField("host", parseTypedHost(query.host)));

    const Time now = m_clock.now();
    WAYPOST_TRY(const auto found, m_database.scan([&](Sql& sql) {
        return host.isEmpty() ? links::list(sql, filter, now) : leadingTo(sql, host, reader, filter, now);
    }));
    return api::pageOf(
        found, query.limit,
        [&](const Link& link) {
            api::Link presented = present(link, reader, now);
            if (query.withPasswordHashes && presented.hasPassword)
                presented.passwordHash = {true, QString::fromLatin1(link.passwordHash)};
            return presented;
        },
        [&](const Link& link) {
            const links::Rank rank = links::rankOf(link, query.order);
            return QList{rank.first, rank.second};
        });
}

Result<api::Page<api::HistoryEntry>> LinkFinder::history(const Account& reader, const LinkName& name,
                                                         int limit, const QString& cursor) {
    WAYPOST_TRY(const Link link, find(name));
    WAYPOST_TRY(auto page, readAudit(m_database, {.limit = limit, .cursor = cursor}, link.id));
    if (link.isManagedBy(reader)) return page;
    WAYPOST_TRY(const bool hasBeenProtected,
                m_database.lookUp([&](Sql& sql) { return audit::protectionChanged(sql, link.id); }));
    for (api::HistoryEntry& entry : page.items)
        if (link.isProtected() || hasBeenProtected) entry.changes.remove("long_url");
    return page;
}

Result<api::Page<api::Tag>> LinkFinder::tags(int limit, const QString& cursor) {
    const QString after = QString::fromUtf8(QByteArray::fromHex(cursor.toLatin1()));
    api::Page<api::Tag> page;
    WAYPOST_TRY(page.items, m_database.scan([&](Sql& sql) { return tags::list(sql, after, limit + 1); }));
    if (std::ssize(page.items) <= limit) return page;
    page.items.pop_back();
    page.nextCursor = QString::fromLatin1(page.items.back().name.toUtf8().toHex());
    return page;
}

Result<api::Stats> LinkFinder::stats(const std::optional<LinkName>& name, const api::StatsQuery& query) {
    if (!name) return readStatistics(m_database, query, {}, m_clock.now());
    WAYPOST_TRY(const Link link, find(*name));
    return readStatistics(m_database, query, link.id, m_clock.now());
}

} // namespace waypost
