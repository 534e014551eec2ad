#pragma once

#include "server/accounts/Keys.h"
#include "server/routes/ApiRoutes.h"

namespace waypost::routes {

void addAccountRoutes(ApiRoutes& routes, Keys& keys);

} // namespace waypost::routes
