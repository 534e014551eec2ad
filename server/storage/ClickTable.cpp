#include "server/storage/ClickTable.h"

namespace waypost::storage::clicks {
namespace {

std::string upsertOf(std::size_t rows) {
    std::string values;
    for (std::size_t row = 0; row < rows; ++row)
        values += (row == 0 ? "(?" : ", (?") + std::to_string((2 * row) + 1) + ", ?" +
                  std::to_string((2 * row) + 2) + ')';
    return "INSERT INTO link_clicks (link_id, clicks) VALUES " + values +
           " ON CONFLICT (link_id) DO UPDATE SET clicks = link_clicks.clicks + excluded.clicks";
}

} // namespace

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

    // Statements are prepared once for each text, so there are only two sizes.
    constexpr std::size_t manyRows = 128;
    static const std::string upsertMany = upsertOf(manyRows);
    static const std::string upsertOne = upsertOf(1);
    for (std::span rest(batch.counts); !rest.empty();) {
        const std::size_t rows = rest.size() >= manyRows ? manyRows : 1;
        Row values;
        values.reserve(2 * rows);
        for (const auto& [linkId, count] : rest.first(rows)) {
            values.emplace_back(linkId);
            values.emplace_back(count);
        }
        WAYPOST_CHECK(sql.execute(rows == 1 ? upsertOne : upsertMany, values));
        rest = rest.subspan(rows);
    }
    return {};
}

} // namespace waypost::storage::clicks
