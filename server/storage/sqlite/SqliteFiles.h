#pragma once

#include "server/base/Result.h"

// SQLite databases as whole files.
namespace waypost::storage::files {

QString databaseIn(const QString& dataDir);

// 0 if there is no file, or nothing in it.
Result<int> formatOf(const QString& path);
// A consistent copy of a database that may be in use. It appears at `target` only once it has passed
// SQLite's integrity check and is on disk.
Result<void> copy(const QString& source, const QString& target);
// With its log, if there is one, and durably.
Result<void> rename(const QString& from, const QString& to);

} // namespace waypost::storage::files
