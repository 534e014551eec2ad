#include "server/accounts/Keys.h"

#include "server/api/Paging.h"
#include "server/base/Secrets.h"
#include "server/domain/Link.h"
#include "server/storage/AuditTable.h"

namespace waypost {
namespace {

using namespace storage;

QString nameInAudit(const Account& holder, qint64 keyId) {
    return "key " + QString::number(keyId) + " of " + holder.name;
}

} // namespace

api::Key Keys::present(const accounts::Key& key) const {
    return {key.id, key.name.isEmpty() ? std::nullopt : std::optional(key.name), key.createdAt, key.revokedAt,
            std::max(key.lastUsedAt, m_uses.lastUse(key.id))};
}

Result<api::Key> Keys::create(const Account& actor, qint64 accountId, const api::CreateKey& request) {
    const auto name = parseTitle(request.name.value_or(QString()));
    if (!name)
        return fail(ErrorKind::Invalid, "invalid_field",
                    QString("A key's name is one line of at most %1 characters.").arg(Link::maxTitleLength),
                    "name");
    const QByteArray secret = randomToken("wp_");
    accounts::Key key{.name = *name, .createdAt = m_clock.now()};
    const auto transaction = [&](Sql& sql) -> Result<void> {
        WAYPOST_TRY(const Account holder, accounts::find(sql, accountId));
        if (holder.isDisabled)
            return fail(ErrorKind::Conflict, "account_disabled",
                        "The account \"" + holder.name +
                            "\" is disabled, so a key of its would not work. Enable it first.");
        WAYPOST_TRY(key.id, accounts::insertKey(sql, accountId, hashOfKey(secret), key));
        return audit::record(sql, actor, key.createdAt, "key.created", nameInAudit(holder, key.id),
                             api::changesBetween({}, api::encode(present(key)), {"name"}));
    };
    WAYPOST_CHECK(m_announcer.commit(changes::Kind::Keys, {}, transaction));
    m_log.info("key.created", {{"account", accountId}, {"id", key.id}});

    api::Key answer = present(key);
    answer.key = {true, QString::fromLatin1(secret)};
    return answer;
}

Result<api::Page<api::Key>> Keys::list(qint64 accountId, int limit, const QString& cursor) {
    WAYPOST_TRY(const qint64 beforeId, api::idBefore(cursor));
    const auto read = [&](Sql& sql) -> Result<std::vector<accounts::Key>> {
        WAYPOST_CHECK(accounts::find(sql, accountId));
        return accounts::keys(sql, accountId, beforeId, limit + 1);
    };
    WAYPOST_TRY(const auto keys, m_database.lookUp(read));
    return api::pageOf(
        keys, limit, [this](const accounts::Key& key) { return present(key); },
        [](const accounts::Key& key) { return QList{key.id}; });
}

Result<api::RevokedKey> Keys::revoke(const Account& actor, qint64 accountId, qint64 keyId) {
    std::optional<accounts::Key> key;
    const auto transaction = [&](Sql& sql) -> Result<void> {
        WAYPOST_TRY(key, accounts::findKey(sql, accountId, keyId));
        if (!key) return fail(ErrorKind::NotFound, "key_not_found", "The account has no such key.");
        if (key->revokedAt) return {};
        key->revokedAt = m_clock.now();
        WAYPOST_TRY(const Account holder, accounts::find(sql, accountId));
        WAYPOST_CHECK(audit::record(sql, actor, *key->revokedAt, "key.revoked", nameInAudit(holder, keyId),
                                    {{"revoked_at", {{}, api::encode(key->revokedAt)}}}));
        return accounts::revokeKey(sql, keyId, *key->revokedAt);
    };
    WAYPOST_TRY(const auto confirmation, m_announcer.commit(changes::Kind::Keys, {}, transaction));
    m_log.info("key.revoked", {{"account", accountId}, {"id", keyId}});
    return api::RevokedKey{present(*key), confirmation};
}

} // namespace waypost
