#pragma once

#include "server/api/OpsTypes.h"
#include "server/storage/Sql.h"

// Alerts that have been sent, and whose end has not. It lets any node take over without repeating one.
namespace waypost::storage::alerts {

Result<std::vector<api::Alert>> raised(Sql& sql);
Result<void> add(Sql& sql, const api::Alert& alert);
Result<void> remove(Sql& sql, const QString& key);

} // namespace waypost::storage::alerts
