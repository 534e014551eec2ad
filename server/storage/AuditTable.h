#pragma once

#include "server/domain/Account.h"
#include "server/domain/Link.h"
#include "server/storage/Sql.h"

// Who did what to a link, and when.
namespace waypost::storage::audit {

struct Entry {
    qint64 id = 0;
    Time at;
    QString actor;
    QString action;
    qint64 version = 0;
    QByteArray changes; // JSON, or empty
};

// `link` is as the action left it.
Result<void> record(Sql& sql, const Account& actor, const QString& action, const Link& link,
                    const QByteArray& changes);
// Newest first.
Result<std::vector<Entry>> ofLink(Sql& sql, qint64 linkId, qint64 beforeId, int limit);
Result<void> eraseLink(Sql& sql, qint64 linkId);

} // namespace waypost::storage::audit
