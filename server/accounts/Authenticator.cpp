#include "server/accounts/Authenticator.h"

#include "server/base/Bytes.h"
#include "server/base/Secrets.h"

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
            R"(This needs a key, sent as "Authorization: Bearer KEY". "waypostctl key create" makes one.)");
    // Only hashes are compared, so timing tells nothing about a key.
    const QByteArray hash = hashOfKey(toBytes(authorization.substr(scheme.size())).trimmed());
    const auto holder = holderOf(hash);
    if (hash == m_localTokenHash) {
        Account account = holder && *holder ? (*holder)->account : firstAdmin();
        account.role = Role::Admin;
        return account;
    }
    WAYPOST_CHECK(holder);
    if (!*holder)
        return fail(ErrorKind::Unauthorized, "key_invalid",
                    "The key is not known here, or has been revoked, or its account is disabled.");
    m_uses.note((*holder)->keyId, m_clock.now());
    return (*holder)->account;
}

Result<std::optional<Authenticator::Holder>> Authenticator::holderOf(const QByteArray& hash) {
    const auto among = [&](const storage::accounts::KeyHolders& holders) {
        return holders.contains(hash) ? std::optional(holders[hash]) : std::nullopt;
    };
    const Duration now = m_clock.uptime();
    std::unique_lock lock(m_mutex);
    // As with a new alias, only a node that writers wait for can be sure that there is no new key.
    if (m_known.contains(hash) ? m_lease.mayServe(now)
                               : !m_known.isEmpty() && m_lease.isHeld(now + Lease::absenceMargin))
        return among(m_known);
    lock.unlock();
    return loadKeys().map(among);
}

Result<storage::accounts::KeyHolders> Authenticator::loadKeys() {
    std::unique_lock lock(m_mutex);
    const qint64 generation = m_generation;
    lock.unlock();

    const auto read = [&](storage::Sql& sql) -> Result<storage::accounts::KeyHolders> {
        WAYPOST_TRY(auto holders, storage::accounts::workingKeys(sql));
        WAYPOST_TRY(holders[m_localTokenHash].account, storage::accounts::find(sql, firstAdmin().id));
        return holders;
    };
    WAYPOST_TRY(auto holders, m_database.lookUp(read));

    lock.lock();
    // A revocation during the read may have made it wrong.
    if (generation == m_generation) m_known = holders;
    return holders;
}

void Authenticator::forgetKeys() {
    const std::scoped_lock lock(m_mutex);
    ++m_generation;
    m_known.clear();
}

} // namespace waypost
