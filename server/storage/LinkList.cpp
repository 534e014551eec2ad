#include "server/storage/LinkList.h"

#include "server/domain/Destination.h"
#include "server/storage/Each.h"
#include "server/storage/LinkTable.h"
#include "server/storage/SearchIndex.h"
#include "server/storage/Where.h"

namespace waypost::storage::links {
namespace {

using Links = std::vector<Link>;

// A common word fills a page from this many links, which is quicker than the index.
constexpr int linksWalked = 3000;
constexpr std::size_t candidatesPerQuery = 2000;
// After the first key of an ORDER BY, this keeps the engines from walking that key's index.
constexpr const char* sortInstead = " + 0";

// The statements of one list. With CROSS JOIN, SQLite reads tables in the order written.
class Listing {
public:
    Listing(Sql& sql, const Filter& filter, Time now)
        : m_sql(sql), m_filter(filter), m_now(now), m_folded(foldCase(filter.text).toUtf8()) {
        // Destinations are stored encoded, so "crème" must find "cr%C3%A8me", and a whole pasted URL its
        // punycode.
        const auto asUrl = Destination::parse(filter.text);
        m_encoded = asUrl ? asUrl->url() : encodeUrlText(filter.text);

        if (isByClicks())
            m_keys = {"c.clicks", "c.link_id"};
        else if (!filter.tag.isEmpty())
            m_keys = {"t.created_at", "t.link_id"};
    }

    // Walking the order's index is quick where it also answers the filters, or where many links pass them.
    // So a list that it does not answer tries a short walk, and then starts from its filters instead.
    Result<Links> run() {
        const bool isFiltered = !m_filter.tag.isEmpty() || m_filter.linkId || m_filter.status ||
                                m_filter.ownerId || m_filter.domain;
        if (m_filter.text.isEmpty() && !(isByClicks() && isFiltered))
            return select(inOrder(), conditions(), {}, "");
        WAYPOST_TRY(const auto end, endOfShortWalk());
        WAYPOST_TRY(Links found, select(inOrder(), conditions(), end, ""));
        if (!end || std::ssize(found) == m_filter.limit) return found;
        return m_filter.text.isEmpty() ? select(filtersFirst(), conditions(), {}, sortInstead)
                                       : searchIndex();
    }

private:
    [[nodiscard]] bool isByClicks() const { return m_filter.order == api::LinkOrder::Clicks; }
    [[nodiscard]] std::string thenTags() const {
        return m_filter.tag.isEmpty() ? "" : " CROSS JOIN link_tags t";
    }

    [[nodiscard]] std::string filtersFirst() const {
        return std::string(m_filter.tag.isEmpty() ? "" : "link_tags t CROSS JOIN ") +
               "links l CROSS JOIN link_clicks c";
    }

    [[nodiscard]] std::string inOrder() const {
        return isByClicks() ? "link_clicks c CROSS JOIN links l" + thenTags() : filtersFirst();
    }
    void compareRank(Where& where, const char* comparison, const Rank& rank) const {
        const std::string first = where.bind(rank.first);
        where.add('(' + m_keys.first + ", " + m_keys.second + ") " + comparison + " (" + first + ", " +
                  where.bind(rank.second) + ')');
    }

    [[nodiscard]] std::string orderBy(const char* hint = "") const {
        return " ORDER BY " + m_keys.first + hint + " DESC, " + m_keys.second + " DESC LIMIT ";
    }

    [[nodiscard]] Where restOfList() const {
        Where where;
        if (m_filter.below) compareRank(where, "<", *m_filter.below);
        return where;
    }

    // All but the text.
    [[nodiscard]] Where filters() const {
        Where where = restOfList();
        where.add("c.link_id = l.id");
        if (!m_filter.tag.isEmpty())
            where.add("t.link_id = l.id AND t.created_at = l.created_at AND t.folded_tag = " +
                      where.bind(foldCase(m_filter.tag)));
        if (m_filter.linkId) where.add("l.id = " + where.bind(*m_filter.linkId));
        if (m_filter.ownerId) where.add("owner_id = " + where.bind(*m_filter.ownerId));
        if (m_filter.domain)
            where.add(m_filter.domain->empty() ? "domain = ''"
                                               : "domain <> '' AND domain = " + where.bind(*m_filter.domain));
        if (m_filter.status) addStatus(where, *m_filter.status);
        return where;
    }

    [[nodiscard]] Where conditions() const {
        Where where = filters();
        if (m_filter.text.isEmpty()) return where;

        const std::string folded = where.containing(m_folded);
        std::string inDestination = "destination {ilike} " + where.containing(m_encoded);
        if (m_filter.readerId)
            inDestination += " AND (password_hash = '' AND max_clicks IS NULL OR owner_id = " +
                             where.bind(*m_filter.readerId) + ')';
        where.add("(folded_code LIKE " + folded + " OR folded_title LIKE " + folded + " OR " + inDestination +
                  ')');
        return where;
    }

    void addStatus(Where& where, LinkStatus status) const {
        where.add(status == LinkStatus::Revoked ? "revoked_at IS NOT NULL" : "revoked_at IS NULL");
        if (status == LinkStatus::Revoked) return;
        const std::string now = where.bind(m_now);
        where.add(status == LinkStatus::Expired ? "expires_at <= " + now
                                                : "(expires_at IS NULL OR expires_at > " + now + ')');
        if (status == LinkStatus::Active) where.add("(max_clicks IS NULL OR max_clicks > c.clicks)");
        if (status == LinkStatus::UsedUp) where.add("max_clicks IS NOT NULL AND max_clicks <= c.clicks");
    }

    // Nothing if the list ends before it.
    Result<std::optional<Rank>> endOfShortWalk() {
        const Where where = isByClicks() ? restOfList() : filters();
        const std::string tables = isByClicks() ? "link_clicks c" : filtersFirst();
        WAYPOST_TRY(const auto row,
                    m_sql.queryOne("SELECT " + m_keys.first + ", " + m_keys.second + " FROM " + tables +
                                       where.text + orderBy() + "1 OFFSET " + std::to_string(linksWalked),
                                   where.parameters));
        return row ? std::optional(Rank{row->at(0).integer(), row->at(1).integer()}) : std::nullopt;
    }

    Result<Links> select(const std::string& tables, Where where, const std::optional<Rank>& above,
                         const char* hint) {
        if (above) compareRank(where, ">", *above);
        const std::string limit = where.bind(m_filter.limit);
        return m_sql.queryAs(linkFrom, selectLinks(" FROM " + tables + where.text + orderBy(hint) + limit),
                             where.parameters);
    }

    Result<Links> among(const std::vector<qint64>& ids, const std::optional<Rank>& above) {
        Where where = conditions();
        where.add("l.id = CAST(j.value AS BIGINT)");
        const std::string tables = "{each}(" + where.bind(each(ids)) +
                                   ") j CROSS JOIN links l CROSS JOIN link_clicks c" + thenTags();
        return select(tables, std::move(where), above, sortInstead);
    }

    Result<Links> searchIndex() {
        QByteArrayList texts{m_folded};
        if (m_encoded.toLower() != m_folded) texts << m_encoded;
        WAYPOST_TRY(const auto blocks, search::candidates(m_sql, texts));

        const auto rank = [this](const Link& link) { return rankOf(link, m_filter.order); };
        Links found;
        std::optional<Rank> last; // of a full page
        for (auto block = blocks.begin(); block != blocks.end();) {
            if (last && !isByClicks() && last->first > toMs(block->newest)) break;
            std::vector<qint64> ids;
            for (; block != blocks.end() && ids.size() < candidatesPerQuery; ++block)
                ids.insert(ids.end(), block->linkIds.begin(), block->linkIds.end());
            WAYPOST_TRY(Links more, among(ids, last));
            std::ranges::move(more, std::back_inserter(found));
            std::ranges::sort(found, std::greater{}, rank);
            if (std::ssize(found) < m_filter.limit) continue;
            found.resize(m_filter.limit);
            last = rank(found.back());
        }
        return found;
    }

    Sql& m_sql;
    const Filter& m_filter;
    Time m_now;
    QByteArray m_folded;
    QByteArray m_encoded;
    std::pair<std::string, std::string> m_keys{"l.created_at", "l.id"};
};

} // namespace

Rank rankOf(const Link& link, api::LinkOrder order) {
    return {order == api::LinkOrder::Clicks ? link.clicks : toMs(link.createdAt), link.id};
}

Result<Links> list(Sql& sql, const Filter& filter, Time now) {
    return Listing(sql, filter, now).run();
}

} // namespace waypost::storage::links
