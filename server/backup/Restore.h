#pragma once

#include "server/base/Time.h"

namespace waypost {

struct Restored {
    QString replaced;   // where the database that was there is now; empty if there was none
    QString unreadable; // why not all, or none, of the following could be carried over from it
    qint64 codesReserved = 0;
    qint64 linksRestricted = 0; // revoked, erased, given a password, or clicked towards a limit
    qint64 keysRevoked = 0;
};

// Puts a backup in the place of a data folder's SQLite file, which no server may have open. The backup
// itself is only read, and nothing changes unless it is sound.
//
// Going back in time must not hand out a code again, nor open what has been shut since. So links that
// the backup lacks come in erased, and what has been revoked stays revoked.
Result<Restored> restoreBackup(const QString& backup, const QString& dataDir, Time now);

} // namespace waypost
