#pragma once

#include "server/accounts/Accounts.h"
#include "server/accounts/Keys.h"
#include "server/routes/ApiRoutes.h"

namespace waypost::routes {

void addAccountRoutes(ApiRoutes& routes, const Accounts& accounts);
void addKeyRoutes(ApiRoutes& routes, Keys& keys);
void addAuditRoute(ApiRoutes& routes, storage::Database& database);

} // namespace waypost::routes
