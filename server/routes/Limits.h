#pragma once

#include "server/http/Response.h"
#include "server/limiter/Limiter.h"

// Where HTTP meets the limiter.
namespace waypost::routes {

Address clientOf(const http::Request& request, const Settings& settings);

// The IETF draft's two fields, and the three older ones that most client libraries still read.
void addRateLimitHeaders(http::Response& response, const Grant& grant);

} // namespace waypost::routes
