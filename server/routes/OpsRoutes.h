#pragma once

#include "server/ops/Reports.h"
#include "server/routes/ApiRoutes.h"

namespace waypost::routes {

void addOpsRoutes(ApiRoutes& routes, const Reports& reports, const Metrics& metrics);

} // namespace waypost::routes
