#include "server/storage/ChangeLog.h"

namespace waypost::storage::changes {

Result<Position> head(Sql& sql) {
    WAYPOST_TRY(const Rows rows, sql.query("SELECT epoch, number FROM change_head", {}));
    return Position{rows.at(0).at(0).integer(), rows.at(0).at(1).integer()};
}

Result<Position> append(Sql& sql, const std::string& cacheKey, Time now) {
    WAYPOST_TRY(Position position, head(sql));
    ++position.number;
    WAYPOST_CHECK(sql.execute("UPDATE change_head SET number = ?1", {position.number}));
    WAYPOST_CHECK(sql.execute("INSERT INTO changes (number, cache_key, at) VALUES (?1, ?2, ?3)",
                              {position.number, cacheKey, now}));
    return position;
}

} // namespace waypost::storage::changes
