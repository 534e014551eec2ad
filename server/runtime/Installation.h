#pragma once

#include "server/storage/Database.h"
#include "server/storage/InstallationTable.h"

namespace waypost {

// Reads who this installation is. On the first start it makes that, and the admin account, with
// `adminKey` as a key if there is one.
Result<storage::installation::Identity> install(storage::Database& database, const QByteArray& adminKey,
                                                const Clock& clock, Logger& log);

} // namespace waypost
