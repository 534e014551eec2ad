#include "server/links/LinkFinder.h"

#include "server/api/Paging.h"
#include "server/ops/AuditTrail.h"

namespace waypost {

using namespace storage;

tl::unexpected<Error> noSuchLink(const QString& code) {
    return fail(ErrorKind::NotFound, "link_not_found",
                "There is no link with the code \"" + code.left(100) + "\".");
}

Result<Link> memberOf(const links::Family& family, const Code& code) {
    const Link* link = linkNamed(code, family.links);
    if (link == nullptr) return noSuchLink(code.text());
    return *link;
}

Result<Link> LinkFinder::find(const Code& code) {
    WAYPOST_TRY(const auto family,
                m_database.lookUp([&](Sql& sql) { return links::family(sql, code.folded()); }));
    return memberOf(family, code);
}

Result<api::Link> LinkFinder::show(const Code& code) {
    WAYPOST_TRY(const Link link, find(code));
    return api::Link::from(link, m_site.baseUrl(), m_clock.now());
}

Result<api::Page<api::Link>> LinkFinder::list(const api::LinkQuery& query) {
    links::Filter filter{.text = query.text.trimmed(),
                         .status = query.status,
                         .ownerId = query.owner,
                         .limit = query.limit + 1};
    if (filter.text.size() > Destination::maxBytes || filter.text.contains(QChar::Null))
        return fail(ErrorKind::Invalid, "invalid_parameter",
                    "The search is longer than any link, or holds a null character.", "q");
    if (filter.text.startsWith(m_site.baseUrl() + u'/'))
        if (const auto code = Code::fromPath(filter.text.mid(m_site.baseUrl().size()).toStdString()))
            filter.text = code->text();
    if (!query.cursor.isEmpty()) {
        WAYPOST_TRY(const auto keys, api::parseCursor(query.cursor, 2));
        filter.before = {timeFromMs(keys[0]), keys[1]};
    }

    const Time now = m_clock.now();
    WAYPOST_TRY(const auto found, m_database.scan([&](Sql& sql) { return links::list(sql, filter, now); }));
    return api::pageOf(
        found, query.limit, [&](const Link& link) { return api::Link::from(link, m_site.baseUrl(), now); },
        [](const Link& link) { return QList{toMs(link.createdAt), link.id}; });
}

Result<api::Page<api::HistoryEntry>> LinkFinder::history(const Code& code, int limit, const QString& cursor) {
    WAYPOST_TRY(const Link link, find(code));
    return readAudit(m_database, {.limit = limit, .cursor = cursor}, link.id);
}

} // namespace waypost
