#include "server/storage/postgres/Wal.h"

namespace waypost::storage::wal {

Result<Beat> beat(Sql& primary) {
    WAYPOST_TRY(const Rows beaten,
                primary.query("UPDATE heartbeat SET at = greatest(at, {now}) WHERE id = 1 RETURNING at", {}));
    if (beaten.empty())
        return fail(ErrorKind::Unavailable, "starting", "The database is still being set up.");
    WAYPOST_TRY(const Rows log, primary.query("SELECT (pg_current_wal_flush_lsn() - '0/0')::bigint", {}));
    return Beat{beaten[0].at(0).time(), log.at(0).at(0).integer()};
}

Result<Progress> progress(Sql& replica) {
    WAYPOST_TRY(
        const Rows rows,
        replica.query("SELECT (SELECT at FROM heartbeat WHERE id = 1), "
                      "(SELECT (nullif(written_lsn, '0/0') - '0/0')::bigint FROM pg_stat_wal_receiver), "
                      "(pg_last_wal_receive_lsn() - '0/0')::bigint, "
                      "(pg_last_wal_replay_lsn() - '0/0')::bigint, (SELECT id FROM installation)",
                      {}));
    const Row& row = rows.at(0);
    const auto place = [](const Value& value) {
        return value.isNull() ? std::nullopt : std::optional(value.integer());
    };
    return Progress{row.at(0).time(), place(row.at(1)), place(row.at(2)), place(row.at(3)),
                    row.at(4).bytes()};
}

} // namespace waypost::storage::wal
