#pragma once

#include "server/storage/Driver.h"

namespace waypost {

// Copies a whole installation from SQLite into an empty PostgreSQL database, in one transaction, and
// says how many links it has. No server may have either open.
Result<qint64> copyInstallation(storage::Driver& sqlite, storage::Driver& postgres);

} // namespace waypost
