#pragma once

#include "server/ops/Actions.h"
#include "server/ops/Reports.h"
#include "server/routes/ApiRoutes.h"

namespace waypost::routes {

void addReportRoutes(ApiRoutes& routes, const Reports& reports, const Metrics& metrics);
void addActionRoutes(ApiRoutes& routes, const Actions& actions, const Site& site);
void addBackupRoutes(ApiRoutes& routes, Backups& backups, const Actions& actions);

} // namespace waypost::routes
