#pragma once

#include "server/domain/Account.h"
#include "server/storage/Sql.h"

#include <QHash>

// Accounts, and the hashes of their keys.
namespace waypost::storage::accounts {

Result<qint64> insert(Sql& sql, const Account& account);
Result<void> update(Sql& sql, const Account& account);
// Fails with NotFound.
Result<Account> find(Sql& sql, qint64 id);
// Newest first.
Result<std::vector<Account>> list(Sql& sql, qint64 beforeId, int limit);
Result<std::vector<Account>> enabledAdmins(Sql& sql);

struct Key {
    qint64 id = 0;
    QString name;
    Time createdAt;
    std::optional<Time> revokedAt;
    std::optional<Time> lastUsedAt;
};

struct KeyHolder {
    Account account;
    qint64 keyId = 0;
};

using KeyHolders = QHash<QByteArray, KeyHolder>; // by the key's hash

Result<KeyHolders> workingKeys(Sql& sql);
// Of the keys that are revoked, or whose account is disabled.
Result<std::vector<QByteArray>> stoppedKeyHashes(Sql& sql);
Result<qint64> insertKey(Sql& sql, qint64 accountId, const QByteArray& keyHash, const Key& key);
Result<std::optional<Key>> findKey(Sql& sql, qint64 accountId, qint64 keyId);
// Newest first.
Result<std::vector<Key>> keys(Sql& sql, qint64 accountId, qint64 beforeId, int limit);
Result<void> revokeKey(Sql& sql, qint64 keyId, Time now);
Result<void> noteKeyUse(Sql& sql, qint64 keyId, Time at);

} // namespace waypost::storage::accounts
