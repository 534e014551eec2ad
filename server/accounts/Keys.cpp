#include "server/accounts/Keys.h"

#include "server/api/Paging.h"
#include "server/base/Secrets.h"
#include "server/domain/Link.h"
#include "server/storage/AccountTable.h"

namespace waypost {
namespace {

using namespace storage;

api::Key present(const accounts::Key& key) {
    return {key.id, key.name.isEmpty() ? std::nullopt : std::optional(key.name), key.createdAt,
            key.revokedAt};
}

Result<void> requireAccount(Sql& sql, qint64 id) {
    WAYPOST_TRY(const auto account, accounts::find(sql, id));
    if (!account) return fail(ErrorKind::NotFound, "account_not_found", "There is no such account.");
    return {};
}

} // namespace

Result<api::Key> Keys::create(qint64 accountId, const api::CreateKey& request) {
    const auto name = parseTitle(request.name.value_or(QString()));
    if (!name)
        return fail(ErrorKind::Invalid, "invalid_field",
                    QString("A key's name is one line of at most %1 characters.").arg(Link::maxTitleLength),
                    "name");
    const QByteArray secret = randomToken("wp_");
    accounts::Key key{.name = *name, .createdAt = m_clock.now()};
    const auto transaction = [&](Sql& sql) -> Result<qint64> {
        WAYPOST_CHECK(requireAccount(sql, accountId));
        return accounts::insertKey(sql, accountId, hashOfKey(secret), key);
    };
    WAYPOST_TRY(key.id, m_database.write(transaction));
    m_log.info("key.created", {{"account", accountId}, {"id", key.id}});

    api::Key answer = present(key);
    answer.key = {true, QString::fromLatin1(secret)};
    return answer;
}

Result<api::Page<api::Key>> Keys::list(qint64 accountId, int limit, const QString& cursor) {
    WAYPOST_TRY(const qint64 beforeId, api::idBefore(cursor));
    const auto read = [&](Sql& sql) -> Result<std::vector<accounts::Key>> {
        WAYPOST_CHECK(requireAccount(sql, accountId));
        return accounts::keys(sql, accountId, beforeId, limit + 1);
    };
    WAYPOST_TRY(const auto keys, m_database.lookUp(read));
    return api::pageOf(keys, limit, present, [](const accounts::Key& key) { return QList{key.id}; });
}

Result<api::RevokedKey> Keys::revoke(qint64 accountId, qint64 keyId) {
    std::optional<accounts::Key> key;
    const auto transaction = [&](Sql& sql) -> Result<void> {
        WAYPOST_TRY(key, accounts::findKey(sql, accountId, keyId));
        if (!key) return fail(ErrorKind::NotFound, "key_not_found", "The account has no such key.");
        key->revokedAt = key->revokedAt.value_or(m_clock.now());
        return accounts::revokeKey(sql, keyId, *key->revokedAt);
    };
    WAYPOST_TRY(const auto confirmation, m_announcer.commit(changes::Kind::Keys, {}, transaction));
    m_log.info("key.revoked", {{"account", accountId}, {"id", keyId}});
    return api::RevokedKey{present(*key), confirmation};
}

} // namespace waypost
