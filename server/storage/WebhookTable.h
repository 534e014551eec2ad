#pragma once

#include "server/api/OutboxTypes.h"
#include "server/storage/Sql.h"

// Endpoints. Their secrets are stored as they are, since signing needs them.
namespace waypost::storage::webhooks {

// Oldest first, each with its secret.
Result<std::vector<api::Webhook>> all(Sql& sql);
Result<qint64> insert(Sql& sql, const api::Webhook& webhook);
Result<void> update(Sql& sql, const api::Webhook& webhook);
Result<void> remove(Sql& sql, qint64 id);

} // namespace waypost::storage::webhooks
