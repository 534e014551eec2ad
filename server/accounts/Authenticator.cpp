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

    const bool mayRemember = m_lease.mayServe(m_clock.uptime());
    std::unique_lock lock(m_mutex);
    if (const auto known = m_known.constFind(hash); mayRemember && known != m_known.cend()) return *known;
    const qint64 generation = m_generation;
    lock.unlock();

    const auto read = [&](storage::Sql& sql) -> Result<std::optional<Holder>> {
        if (hash != m_localTokenHash) return storage::accounts::findByKey(sql, hash);
        WAYPOST_TRY(const Account account, storage::accounts::find(sql, firstAdmin().id));
        return Holder{account};
    };
    WAYPOST_TRY(auto holder, m_database.lookUp(read));

    lock.lock();
    // A revocation during the read may have made it wrong.
    if (holder && generation == m_generation) m_known.insert(hash, *holder);
    return holder;
}

void Authenticator::forgetKeys() {
    const std::scoped_lock lock(m_mutex);
    ++m_generation;
    m_known.clear();
}

} // namespace waypost
