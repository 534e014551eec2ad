#pragma once

#include "server/api/AccountTypes.h"
#include "server/cluster/Announcer.h"

namespace waypost {

// The team. An account is never deleted, since links and the audit trail name it: it is disabled.
struct Accounts {
    storage::Database& database;
    Announcer& announcer;
    const Clock& clock;

    [[nodiscard]] Result<api::Account> create(const Account& actor, const api::CreateAccount& request) const;
    [[nodiscard]] Result<api::Page<api::Account>> list(int limit, const QString& cursor) const;
    [[nodiscard]] Result<api::Account> show(qint64 id) const;
    // Anyone but an admin can change only which mails they get.
    [[nodiscard]] Result<api::ChangedAccount> edit(const Account& actor, qint64 id,
                                                   const api::EditAccount& edit) const;
};

} // namespace waypost
