#pragma once

#include "server/domain/Account.h"
#include "server/storage/Sql.h"

// Accounts, and the hashes of their keys.
namespace waypost::storage::accounts {

struct Key {
    qint64 id = 0;
    QString name;
    Time createdAt;
    std::optional<Time> revokedAt;
};

Result<qint64> insert(Sql& sql, const Account& account, Time now);
Result<std::optional<Account>> find(Sql& sql, qint64 id);
Result<std::optional<Account>> findByKey(Sql& sql, const QByteArray& keyHash);

Result<qint64> insertKey(Sql& sql, qint64 accountId, const QByteArray& keyHash, const Key& key);
Result<std::optional<Key>> findKey(Sql& sql, qint64 accountId, qint64 keyId);
// Newest first.
Result<std::vector<Key>> keys(Sql& sql, qint64 accountId, qint64 beforeId, int limit);
Result<void> revokeKey(Sql& sql, qint64 keyId, Time now);

} // namespace waypost::storage::accounts
