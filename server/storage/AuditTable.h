#pragma once

#include "server/api/AuditTypes.h"
#include "server/domain/Account.h"
#include "server/domain/Link.h"
#include "server/storage/Sql.h"

// Who did what, and when.
namespace waypost::storage::audit {

struct Entry {
    qint64 id = 0;
    api::AuditEntry said;
};

Result<void> record(Sql& sql, const Account& actor, Time now, const QString& action, const QString& target,
                    const api::FieldChanges& changes = {});
// `link` is as the action left it.
Result<void> record(Sql& sql, const Account& actor, Time now, const QString& action, const Link& link,
                    const api::FieldChanges& changes = {});

// Newest first, and one more than the limit if there is one. With a link, only its entries.
Result<std::vector<Entry>> list(Sql& sql, const api::AuditQuery& query, qint64 beforeId,
                                std::optional<qint64> linkId);
// The account that last revoked the link, if one has.
Result<std::optional<qint64>> revokerOf(Sql& sql, qint64 linkId);
// Whether the link has ever gained or lost a password or a click limit.
Result<bool> protectionChanged(Sql& sql, qint64 linkId);
Result<void> eraseLink(Sql& sql, qint64 linkId);

} // namespace waypost::storage::audit
