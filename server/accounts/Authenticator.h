#pragma once

#include "server/accounts/KeyUses.h"
#include "server/cache/Lease.h"
#include "server/storage/AccountTable.h"

#include <QHash>

namespace waypost {

// The account that the first start makes. The token in local.json acts as it, and as an admin whatever
// has become of it since, so that whoever can read the data folder can always get back in.
Account firstAdmin();
QByteArray hashOfKey(const QByteArray& key);

// Tells whose a key is. All working keys are kept in memory, so neither a right nor a wrong one costs a
// read, and the console still opens while the database is down.
class Authenticator {
public:
    Authenticator(storage::Database& database, KeyUses& uses, const Lease& lease, const Clock& clock,
                  const QByteArray& localToken)
        : m_database(database), m_uses(uses), m_lease(lease), m_clock(clock),
          m_localTokenHash(hashOfKey(localToken)) {}

    // Takes the Authorization header. Fails with Unauthorized, or Unavailable if it can't tell.
    Result<Account> authenticate(std::string_view authorization);
    // After a change to any key or account.
    void forgetKeys();
    // Reads them ahead of need, so that they are there when the database is not. It waits.
    Result<storage::accounts::KeyHolders> loadKeys();

private:
    using Holder = storage::accounts::KeyHolder;

    Result<std::optional<Holder>> holderOf(const QByteArray& hash);

    storage::Database& m_database;
    KeyUses& m_uses;
    const Lease& m_lease;
    const Clock& m_clock;
    QByteArray m_localTokenHash;
    std::mutex m_mutex;
    storage::accounts::KeyHolders m_known; // with the local token, so empty only until they are read
    qint64 m_generation = 0;
};

} // namespace waypost
