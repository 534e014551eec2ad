#pragma once

#include "server/api/OpsTypes.h"
#include "server/routes/ApiRoutes.h"
#include "server/routes/Visits.h"

namespace waypost::routes {

using Readiness = std::function<api::NodeState()>;

// Everything that the server answers: the API, visitors, and the few fixed addresses.
std::vector<http::Route> allRoutes(const ApiRoutes& api, Visits& visits, const Readiness& state);

http::HandlerFactory front(ApiRoutes& api, Visits& visits, const Readiness& state);

} // namespace waypost::routes
