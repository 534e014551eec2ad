#pragma once

#include "server/cache/Lease.h"
#include "server/domain/Account.h"
#include "server/storage/Database.h"

#include <QHash>

namespace waypost {

// The account that the first start makes, and that the token in local.json acts as.
Account firstAdmin();
QByteArray hashOfKey(const QByteArray& key);

// Tells whose a key is. Keys seen before are answered from memory, so they cost no read, and the
// console still opens while the database is down.
class Authenticator {
public:
    Authenticator(storage::Database& database, const Lease& lease, const Clock& clock,
                  const QByteArray& localToken)
        : m_database(database), m_lease(lease), m_clock(clock), m_localTokenHash(hashOfKey(localToken)) {}

    // Takes the Authorization header. Fails with Unauthorized, or Unavailable if it can't tell.
    Result<Account> authenticate(std::string_view authorization);
    // After a revocation.
    void forgetKeys();

private:
    storage::Database& m_database;
    const Lease& m_lease;
    const Clock& m_clock;
    QByteArray m_localTokenHash;
    std::mutex m_mutex;
    QHash<QByteArray, Account> m_known; // valid keys only, so strangers can't grow it
    qint64 m_generation = 0;
};

} // namespace waypost
