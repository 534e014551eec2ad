#include "server/storage/ClickTable.h"

#include "server/base/Bytes.h"
#include "server/storage/Each.h"

#include <QSet>

namespace waypost::storage::clicks {
namespace {

constexpr std::size_t rowsPerRead = 2000;

Result<Rows> talliesOf(Sql& sql, Time start, std::span<const qint64> linkIds) {
    return sql.query("SELECT t.link_id, t.counts FROM {each}(?2) j CROSS JOIN click_tallies t "
                     "WHERE t.start = ?1 AND t.link_id = CAST(j.value AS BIGINT)",
                     {start, each(linkIds)});
}

Result<Rows> talliesAfter(Sql& sql, Time start, qint64 linkId) {
    return sql.query("SELECT link_id, counts FROM click_tallies WHERE start = ?1 AND link_id > ?2 "
                     "ORDER BY link_id LIMIT ?3",
                     {start, linkId, rowsPerRead});
}

// Clicks that were still in memory must not bring back what an erase has wiped.
Result<QSet<qint64>> erasedSince(Sql& sql, Time start) {
    constexpr std::chrono::hours clockSkew{1};
    WAYPOST_TRY(const Rows rows, sql.query("SELECT id FROM links WHERE destination = '' AND updated_at >= ?1",
                                           {start - clockSkew}));
    QSet<qint64> ids;
    for (const Row& row : rows) ids.insert(row.at(0).integer());
    return ids;
}

Result<void> addTallies(Sql& sql, Time start, const Tallies& tallies, const QSet<qint64>& leftOut = {}) {
    std::vector<qint64> ids;
    for (const auto& [id, tally] : tallies) ids.push_back(id);
    WAYPOST_TRY(const Rows rows, talliesOf(sql, start, ids));
    QHash<qint64, QByteArray> stored;
    for (const Row& row : rows) stored.insert(row.at(0).integer(), row.at(1).bytes());

    WAYPOST_CHECK(
        sql.execute("INSERT INTO click_periods (start) VALUES (?1) ON CONFLICT DO NOTHING", {start}));
    for (auto [id, tally] : tallies) {
        if (leftOut.contains(id)) continue;
        tally.addText(viewOf(stored.value(id)));
        tally.trim();
        WAYPOST_CHECK(sql.execute("INSERT INTO click_tallies (start, link_id, counts) VALUES (?1, ?2, ?3) "
                                  "ON CONFLICT (start, link_id) DO UPDATE SET counts = excluded.counts",
                                  {start, id, tally.text()}));
    }
    return {};
}

// A few links are looked up. For many, it is quicker to read on through the period and pass over the others.
Result<void> readPeriod(Sql& sql, Time start, std::span<const qint64> linkIds, const Reader& read) {
    while (!linkIds.empty()) {
        const auto some = linkIds.first(std::min(linkIds.size(), rowsPerRead));
        const bool scans = some.size() == rowsPerRead;
        WAYPOST_TRY(const Rows rows,
                    scans ? talliesAfter(sql, start, some.front() - 1) : talliesOf(sql, start, some));
        for (const Row& row : rows)
            if (std::ranges::binary_search(linkIds, row.at(0).integer()))
                read(start, viewOf(row.at(1).bytes()));
        if (rows.size() < rowsPerRead) break;
        linkIds = {std::ranges::upper_bound(linkIds, rows.back().at(0).integer()), linkIds.end()};
    }
    return {};
}

} // namespace

Result<void> addToTotal(Sql& sql, qint64 linkId, qint64 count) {
    return sql.execute("UPDATE link_clicks SET clicks = clicks + ?2 WHERE link_id = ?1", {linkId, count});
}

Result<void> add(Sql& sql, const Batch& batch) {
    const Row identity{batch.nodeId, batch.run, batch.number};
    WAYPOST_TRY(const auto seen,
                sql.queryOne("SELECT 1 FROM click_batches WHERE node_id = ?1 AND run = ?2 AND number >= ?3",
                             identity));
    if (seen) return {};
    WAYPOST_CHECK(
        sql.execute("INSERT INTO click_batches (node_id, run, number) VALUES (?1, ?2, ?3) "
                    "ON CONFLICT (node_id) DO UPDATE SET run = excluded.run, number = excluded.number",
                    identity));
    for (const auto& [linkId, count] : batch.counts) WAYPOST_CHECK(addToTotal(sql, linkId, count));
    for (const auto& [hour, tallies] : batch.tallies) {
        WAYPOST_TRY(const auto erased, erasedSince(sql, hour));
        WAYPOST_CHECK(addTallies(sql, hour, tallies, erased));
    }
    return {};
}

// A day's tally is that of its first hour, with the others added.
Result<qint64> rollUp(Sql& sql, Time before) {
    WAYPOST_TRY(const auto period, sql.queryOne("SELECT start FROM click_periods WHERE start < ?1 AND "
                                                "start % 86400000 <> 0 ORDER BY start LIMIT 1",
                                                {before}));
    if (!period) return 0;
    const Time hour = period->at(0).time();
    WAYPOST_TRY(const Rows rows, talliesAfter(sql, hour, allLinks - 1));
    if (rows.size() < rowsPerRead)
        WAYPOST_CHECK(sql.execute("DELETE FROM click_periods WHERE start = ?1", {hour}));
    if (rows.empty()) return 1;

    Tallies tallies;
    for (const Row& row : rows)
        tallies.emplace_back(row.at(0).integer(), Tally()).second.addText(viewOf(row.at(1).bytes()));
    WAYPOST_CHECK(addTallies(sql, std::chrono::floor<std::chrono::days>(hour), tallies));
    WAYPOST_CHECK(sql.execute("DELETE FROM click_tallies WHERE start = ?1 AND link_id <= ?2",
                              {hour, tallies.back().first}));
    return std::ssize(rows);
}

Result<void> eraseLink(Sql& sql, qint64 linkId) {
    return sql.execute(
        "DELETE FROM click_tallies WHERE start IN (SELECT start FROM click_periods) AND link_id = ?1",
        {linkId});
}

Result<void> readLink(Sql& sql, qint64 linkId, Time from, Time to, const Reader& read) {
    // A subquery, so that each period costs one lookup whatever the engine guesses of the tables' sizes.
    WAYPOST_TRY(const Rows rows,
                sql.query("SELECT start, (SELECT counts FROM click_tallies t WHERE t.start = p.start AND "
                          "t.link_id = ?1) FROM click_periods p WHERE start >= ?2 AND start < ?3",
                          {linkId, from, to}));
    for (const Row& row : rows) read(row.at(0).time(), viewOf(row.at(1).bytes()));
    return {};
}

Result<void> readLinks(Sql& sql, const std::vector<qint64>& linkIds, Time from, Time to, const Reader& read) {
    WAYPOST_TRY(const Rows periods,
                sql.query("SELECT start FROM click_periods WHERE start >= ?1 AND start < ?2", {from, to}));
    for (const Row& period : periods) WAYPOST_CHECK(readPeriod(sql, period.at(0).time(), linkIds, read));
    return {};
}

} // namespace waypost::storage::clicks
