#include "server/storage/AccountTable.h"

namespace waypost::storage::accounts {
namespace {

std::string selectAccounts(const std::string& rest) {
    return "SELECT a.id, a.name, a.role, a.email, a.is_disabled, a.mail_on_create, a.mail_on_expiry, "
           "a.mail_on_alert, a.created_at" +
           rest;
}

Account accountFrom(const Row& row) {
    return {row.at(0).integer(), row.at(1).text(),    fromName<Role>(row.at(2).text()).value_or(Role::Viewer),
            row.at(3).text(),    row.at(4).boolean(), row.at(5).boolean(),
            row.at(6).boolean(), row.at(7).boolean(), row.at(8).time()};
}

Row valuesOf(const Account& account, Value last) {
    return {account.name,         nameOf(account.role), account.email,       account.isDisabled,
            account.mailOnCreate, account.mailOnExpiry, account.mailOnAlert, std::move(last)};
}

std::string selectKeys(const std::string& rest) {
    return "SELECT id, name, created_at, revoked_at, last_used_at FROM api_keys WHERE account_id = ?1 AND " +
           rest;
}

Key keyFrom(const Row& row) {
    return {row.at(0).integer(), row.at(1).text(), row.at(2).time(), row.at(3).optionalTime(),
            row.at(4).optionalTime()};
}

} // namespace

Result<qint64> insert(Sql& sql, const Account& account) {
    return sql.insert("INSERT INTO accounts (name, role, email, is_disabled, mail_on_create, mail_on_expiry, "
                      "mail_on_alert, created_at) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)",
                      valuesOf(account, account.createdAt));
}

Result<void> update(Sql& sql, const Account& account) {
    return sql.execute("UPDATE accounts SET name = ?1, role = ?2, email = ?3, is_disabled = ?4, "
                       "mail_on_create = ?5, mail_on_expiry = ?6, mail_on_alert = ?7 WHERE id = ?8",
                       valuesOf(account, account.id));
}

Result<Account> find(Sql& sql, qint64 id) {
    WAYPOST_TRY(const auto row, sql.queryOne(selectAccounts(" FROM accounts a WHERE id = ?1"), {id}));
    if (!row) return fail(ErrorKind::NotFound, "account_not_found", "There is no such account.");
    return accountFrom(*row);
}

Result<std::vector<Account>> list(Sql& sql, qint64 beforeId, int limit) {
    return sql.queryAs(accountFrom,
                       selectAccounts(" FROM accounts a WHERE id < ?1 ORDER BY id DESC LIMIT ?2"),
                       {beforeId, limit});
}

Result<std::vector<Account>> enabledAdmins(Sql& sql) {
    return sql.queryAs(accountFrom, selectAccounts(" FROM accounts a WHERE role = ?1 AND is_disabled = 0"),
                       {nameOf(Role::Admin)});
}

Result<KeyHolders> workingKeys(Sql& sql) {
    WAYPOST_TRY(const Rows rows,
                sql.query(selectAccounts(", k.id, k.key_hash FROM api_keys k JOIN accounts a ON a.id = "
                                         "k.account_id WHERE revoked_at IS NULL AND is_disabled = 0"),
                          {}));
    KeyHolders holders;
    for (const Row& row : rows)
        holders.insert(row.back().bytes(), {accountFrom(row), row.at(row.size() - 2).integer()});
    return holders;
}

Result<std::vector<QByteArray>> stoppedKeyHashes(Sql& sql) {
    return sql.queryAs(+[](const Row& row) { return row.at(0).bytes(); },
                       "SELECT key_hash FROM api_keys k JOIN accounts a ON a.id = k.account_id WHERE "
                       "revoked_at IS NOT NULL OR is_disabled = 1",
                       {});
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

Result<void> noteKeyUse(Sql& sql, qint64 keyId, Time at) {
    return sql.execute(
        "UPDATE api_keys SET last_used_at = ?1 WHERE id = ?2 AND (last_used_at IS NULL OR last_used_at < ?1)",
        {at, keyId});
}

} // namespace waypost::storage::accounts
