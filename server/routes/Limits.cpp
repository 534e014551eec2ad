#include "server/routes/Limits.h"

namespace waypost::routes {

Address clientOf(const http::Request& request, const Settings& settings) {
    if (settings.trustedProxies.empty()) return request.peer;
    return clientAddress(request.peer, request.headerList("X-Forwarded-For"), settings.trustedProxies);
}

void addRateLimitHeaders(http::Response& response, const Grant& grant) {
    if (!grant.rate) return;
    const auto seconds = [](Duration time) {
        return std::to_string(std::chrono::ceil<std::chrono::seconds>(time).count());
    };
    const std::string policy = '"' + nameOf(grant.bucket.policy).toStdString() + '"';
    const std::string limit = std::to_string(grant.rate->count);
    const std::string remaining = std::to_string(grant.remaining);
    // With nothing left, it must not point later than Retry-After does.
    const std::string reset = seconds(grant.remaining == 0 ? grant.retryIn : grant.resetIn);
    response.addHeader("RateLimit-Policy", policy + ";q=" + limit + ";w=" + seconds(grant.rate->period));
    response.addHeader("RateLimit", policy + ";r=" + remaining + ";t=" + reset);
    response.addHeader("RateLimit-Limit", limit);
    response.addHeader("RateLimit-Remaining", remaining);
    response.addHeader("RateLimit-Reset", reset);
}

} // namespace waypost::routes
