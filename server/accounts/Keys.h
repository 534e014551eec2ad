#pragma once

#include "server/api/AccountTypes.h"
#include "server/cluster/Announcer.h"

namespace waypost {

// Issues and revokes the keys of accounts.
class Keys {
public:
    Keys(storage::Database& database, const KeyUses& uses, Announcer& announcer, const Clock& clock,
         Logger& log)
        : m_database(database), m_uses(uses), m_announcer(announcer), m_clock(clock), m_log(log) {}

    // The answer is the only place where the key itself ever appears.
    Result<api::Key> create(const Account& actor, qint64 accountId, const api::CreateKey& request);
    Result<api::Page<api::Key>> list(qint64 accountId, int limit, const QString& cursor);
    Result<api::RevokedKey> revoke(const Account& actor, qint64 accountId, qint64 keyId);

private:
    [[nodiscard]] api::Key present(const storage::accounts::Key& key) const;

    storage::Database& m_database;
    const KeyUses& m_uses;
    Announcer& m_announcer;
    const Clock& m_clock;
    Logger& m_log;
};

} // namespace waypost
