#include "server/routes/Replies.h"

#include "server/base/Bytes.h"

namespace waypost::routes {
namespace {

using namespace std::chrono_literals;

// Browsers would keep a permanent redirect for ever, and miss an edit or a revoke.
constexpr std::chrono::seconds permanentLifetime = 90s;

VisitKind kindOf(const http::Request& request) {
    if (request.isHead()) return VisitKind::Head;
    // Browsers use these headers only to say that nobody has clicked yet.
    const bool isClick = request.header("Sec-Purpose").empty() && request.header("Purpose").empty() &&
                         request.header("X-Purpose").empty() && request.header("X-Moz").empty();
    return isClick ? VisitKind::Click : VisitKind::Prefetch;
}

std::string_view authorityOf(std::string_view url) {
    const std::size_t schemeEnd = url.find("://");
    if (schemeEnd == std::string_view::npos) return {};
    url.remove_prefix(schemeEnd + 3);
    return url.substr(0, url.find_first_of("/?#"));
}

void addCacheControl(http::Response& response, const Redirect& link, const Clock& clock) {
    if (response.status != 301 && response.status != 308) {
        response.addHeader("Cache-Control", "no-store");
        return;
    }
    const auto lifetime =
        link.expiresAt ? std::clamp(std::chrono::floor<std::chrono::seconds>(*link.expiresAt - clock.now()),
                                    0s, permanentLifetime)
                       : permanentLifetime;
    response.addHeader("Cache-Control", "private, max-age=" + std::to_string(lifetime.count()));
}

// The bytes stay as they came, but for those that can't be in a header or a query.
std::string forwardable(std::string_view query) {
    // Qt always encodes "%", so each "%25" here was one.
    return toBytes(query)
        .toPercentEncoding(R"(!"$&'()*+,/:;<=>?@[\]^`{|})")
        .replace("%25", "%")
        .toStdString();
}

http::Response redirectOr(const std::optional<QString>& target, const http::Response& page) {
    if (!target) return page;
    http::Response response;
    response.status = 302;
    response.addHeader("Location", viewOf(target->toLatin1()));
    response.addHeader("Cache-Control", "no-store");
    return response;
}

} // namespace

Replies::Replies(ClickNotes& clicks, const Site& site, const Settings& settings, const Clock& clock,
                 Metrics& metrics)
    : m_clicks(clicks), m_site(site), m_settings(settings), m_clock(clock),
      m_redirected(metrics.counter(metric::redirected)), m_notFound(metrics.counter(metric::notFound)),
      m_gone(metrics.counter(metric::gone)), m_unavailable(metrics.counter(metric::unavailable)),
      m_limited(metrics.counter(metric::limited)), m_time(metrics.histogram(metric::redirectTime)) {}

Visitor Replies::visitorOf(const http::Request& request) const {
    const bool isFromProxy = std::ranges::any_of(
        m_settings.trustedProxies, [&](const AddressRange& range) { return range.contains(request.peer); });
    return {kindOf(request), request.header("User-Agent"), authorityOf(request.header("Referer")),
            isFromProxy ? request.header(viewOf(m_settings.countryHeader)) : std::string_view()};
}

void Replies::answer(const http::Request& request, const Asked& asked, const Redirect* link,
                     http::Response& response) {
    if (link == nullptr) {
        response = redirectOr(m_site.targetsOf(asked.name.domain).notFoundUrl, m_pages.notFound);
        count(m_notFound, response);
    } else if (const LinkStatus status = link->status(m_clock.now()); status != LinkStatus::Active) {
        response = m_pages.gone(status);
        count(m_gone, response);
    } else if (link->isProtected()) {
        response = m_pages.form(*link, visitorOf(request).referrer);
    } else if (asked.isPreview && request.method != "POST") {
        // Onward by way of the short link, so that the click counts and a later revoke holds.
        const std::string path = m_site.basePath() + encodeUrlText(link->code.text()).toStdString();
        response =
            m_pages.preview(*link, withQuery(path, link->forwardsQuery ? forwardable(request.query()) : ""));
    } else {
        redirect(request, asked.name, *link, visitorOf(request), response);
    }
}

void Replies::redirect(const http::Request& request, const LinkName& name, const Redirect& link,
                       const Visitor& visitor, http::Response& response) {
    // 307 and 308 ask for a POST to be repeated at the destination, which a form's password must never be.
    const bool mayRepeat = link.httpStatus >= 307 && !link.isProtected() && !request.body.startsWith("from=");
    response.status = request.method == "POST" && !mayRepeat ? 303 : link.httpStatus;
    if (link.forwardsQuery)
        response.addHeader("Location", withQuery(link.destination, forwardable(request.query())));
    else
        response.addHeader("Location", link.destination);
    addCacheControl(response, link, m_clock);
    count(m_redirected, response);
    m_clicks.note(link, name.domain, visitor);
}

void Replies::sendHome(const http::Exchange& exchange, const std::string& domain) {
    exchange.respond(redirectOr(m_site.targetsOf(domain).rootUrl, m_pages.home));
}

void Replies::sendUnavailable(const http::Exchange& exchange) {
    http::Response page = m_pages.unavailable;
    count(m_unavailable, page);
    exchange.respond(std::move(page));
}

void Replies::sendRefusal(const http::Exchange& exchange, const Grant& grant,
                          std::optional<http::Response> page) {
    http::Response response = std::move(page).value_or(m_pages.limited);
    response.addHeader("Retry-After", std::to_string(grant.refusal.retryAfter.count()));
    addRateLimitHeaders(response, grant);
    count(m_limited, response);
    exchange.respond(std::move(response));
}

void Replies::count(Counter& counter, http::Response& response) {
    response.timedBy = &m_time;
    counter.add();
}

} // namespace waypost::routes
