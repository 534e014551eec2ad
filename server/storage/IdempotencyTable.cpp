#include "server/storage/IdempotencyTable.h"

namespace waypost::storage::idempotency {
namespace {

Record recordFrom(const Row& row) {
    return {static_cast<std::size_t>(row.at(0).integer()),
            row.at(1).bytes(),
            {Code::trusted(row.at(2).bytes().toStdString()), row.at(5).bytes().toStdString()},
            row.at(3).boolean(),
            row.at(4).bytes()};
}

} // namespace

Result<std::vector<Record>> find(Sql& sql, const Key& key) {
    return sql.queryAs(
        recordFrom,
        "SELECT item, request_hash, code, reused, answer, domain FROM idempotent_creates WHERE "
        "account_id = ?1 AND idempotency_key = ?2",
        {key.accountId, key.text});
}

Result<void> record(Sql& sql, const Key& key, const Record& record, qint64 linkId, Time now) {
    return sql.execute("INSERT INTO idempotent_creates (account_id, idempotency_key, item, request_hash, "
                       "code, domain, link_id, reused, answer, at) "
                       "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)",
                       {key.accountId, key.text, record.item, record.requestHash, record.name.code.utf8(),
                        record.name.domain, linkId, record.reused, record.answer, now});
}

Result<qint64> prune(Sql& sql, Time before) {
    WAYPOST_TRY(const Rows rows, sql.query("SELECT account_id, idempotency_key, item FROM idempotent_creates "
                                           "WHERE at < ?1 ORDER BY at LIMIT 1000",
                                           {before}));
    for (const Row& row : rows)
        WAYPOST_CHECK(sql.execute(
            "DELETE FROM idempotent_creates WHERE account_id = ?1 AND idempotency_key = ?2 AND item = ?3",
            row));
    return std::ssize(rows);
}

Result<void> eraseLink(Sql& sql, qint64 linkId) {
    return sql.execute("UPDATE idempotent_creates SET answer = NULL, request_hash = '' WHERE link_id = ?1",
                       {linkId});
}

} // namespace waypost::storage::idempotency
