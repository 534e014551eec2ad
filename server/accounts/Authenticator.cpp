#include "server/accounts/Authenticator.h"

#include "server/base/Bytes.h"
#include "server/base/Secrets.h"
#include "server/storage/AccountTable.h"

namespace waypost {

Account firstAdmin() {
    return {1, "admin", Role::Admin};
}

QByteArray hashOfKey(const QByteArray& key) {
    return digest(key).toHex();
}

Result<Account> Authenticator::authenticate(std::string_view authorization) {
    constexpr std::string_view scheme = "Bearer ";
    if (!equalsIgnoringCase(authorization.substr(0, scheme.size()), scheme))
        return fail(
            ErrorKind::Unauthorized, "key_missing",
            "This needs a key, sent as \"Authorization: Bearer KEY\". \"waypostctl key create\" makes one.");
    // Only hashes are compared, so timing tells nothing about a key.
    const QByteArray hash = hashOfKey(toBytes(authorization.substr(scheme.size())).trimmed());
    if (hash == m_localTokenHash) return firstAdmin();

    const bool mayRemember = m_lease.mayServe(m_clock.uptime());
    std::unique_lock lock(m_mutex);
    if (const auto known = m_known.constFind(hash); mayRemember && known != m_known.cend()) return *known;
    const qint64 generation = m_generation;
    lock.unlock();

    WAYPOST_TRY(const auto account, m_database.lookUp([&](storage::Sql& sql) {
        return storage::accounts::findByKey(sql, hash);
    }));
    if (!account)
        return fail(ErrorKind::Unauthorized, "key_invalid",
                    "The key is not known here, or has been revoked.");
    lock.lock();
    // A revocation during the read may have made it wrong.
    if (generation == m_generation) m_known.insert(hash, *account);
    return *account;
}

void Authenticator::forgetKeys() {
    const std::scoped_lock lock(m_mutex);
    ++m_generation;
    m_known.clear();
}

} // namespace waypost
