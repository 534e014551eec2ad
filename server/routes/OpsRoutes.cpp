#include "server/routes/OpsRoutes.h"

#include "server/base/Units.h"

namespace waypost::routes {
namespace {

using namespace std::chrono_literals;

Result<Duration> spanOf(const Call& call) {
    const auto span = parseDuration(call.parameters.value("span", "5m"));
    if (!span || *span < 1s || *span > MetricsHistory::length)
        return Call::badParameter("span", "a duration from 1s to 1h, like 5m");
    return span;
}

} // namespace

void addOpsRoutes(ApiRoutes& routes, const Reports& reports, const Metrics& metrics) {
    constexpr auto work = ApiRoutes::Work::Operations;
    routes.add({"GET", "/metrics", work}, [&metrics](const Call& /*call*/) {
        return http::Response::of(200, "text/plain; version=0.0.4; charset=utf-8", metrics.prometheusText());
    });
    routes.add({"GET", "/api/v1/ops/overview", work, {"span"}},
               [&reports](const Call& call) -> Result<http::Response> {
                   WAYPOST_TRY(const Duration span, spanOf(call));
                   return json(reports.overview(span));
               });
    routes.add({"GET", "/api/v1/ops/cache", work},
               [&reports](const Call& /*call*/) { return json(reports.cache()); });
}

} // namespace waypost::routes
