#include "server/storage/AccountTable.h"

#include "server/base/Names.h"

namespace waypost::storage::accounts {
namespace {

Result<std::optional<Account>> findWhere(Sql& sql, const std::string& condition, const Value& parameter) {
    WAYPOST_TRY(const auto row,
                sql.queryOne("SELECT id, name, role FROM accounts WHERE " + condition, {parameter}));
    if (!row) return std::nullopt;
    return Account{row->at(0).integer(), row->at(1).text(),
                   fromName<Role>(row->at(2).text()).value_or(Role::Viewer)};
}

std::string selectKeys(const std::string& rest) {
    return "SELECT id, name, created_at, revoked_at FROM api_keys WHERE account_id = ?1 AND " + rest;
}

Key keyFrom(const Row& row) {
    return {row.at(0).integer(), row.at(1).text(), row.at(2).time(), row.at(3).optionalTime()};
}

} // namespace

Result<qint64> insert(Sql& sql, const Account& account, Time now) {
    return sql.insert("INSERT INTO accounts (name, role, created_at) VALUES (?1, ?2, ?3)",
                      {account.name, nameOf(account.role), now});
}

Result<std::optional<Account>> find(Sql& sql, qint64 id) {
    return findWhere(sql, "id = ?1", id);
}

Result<std::optional<Account>> findByKey(Sql& sql, const QByteArray& keyHash) {
    return findWhere(sql, "id = (SELECT account_id FROM api_keys WHERE key_hash = ?1 AND revoked_at IS NULL)",
                     keyHash);
}

Result<qint64> insertKey(Sql& sql, qint64 accountId, const QByteArray& keyHash, const Key& key) {
    return sql.insert("INSERT INTO api_keys (account_id, key_hash, name, created_at) VALUES (?1, ?2, ?3, ?4)",
                      {accountId, keyHash, key.name, key.createdAt});
}

Result<std::optional<Key>> findKey(Sql& sql, qint64 accountId, qint64 keyId) {
    WAYPOST_TRY(const auto row, sql.queryOne(selectKeys("id = ?2"), {accountId, keyId}));
    return row ? std::optional(keyFrom(*row)) : std::nullopt;
}

Result<std::vector<Key>> keys(Sql& sql, qint64 accountId, qint64 beforeId, int limit) {
    return sql.queryAs(keyFrom, selectKeys("id < ?2 ORDER BY id DESC LIMIT ?3"),
                       {accountId, beforeId, limit});
}

Result<void> revokeKey(Sql& sql, qint64 keyId, Time now) {
    return sql.execute("UPDATE api_keys SET revoked_at = ?1 WHERE id = ?2", {now, keyId});
}

} // namespace waypost::storage::accounts
