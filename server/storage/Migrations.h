#pragma once

#include "server/storage/Driver.h"

namespace waypost::storage {

int latestSchemaVersion();

// Brings a database to the latest version in one transaction. One from a newer Waypost is refused
// before anything is written.
Result<void> migrate(Connection& connection);

} // namespace waypost::storage
