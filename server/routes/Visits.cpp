#include "server/routes/Visits.h"

#include <QUrl>

namespace waypost::routes {
namespace {

using namespace std::chrono_literals;

// Browsers would keep a permanent redirect for ever, and miss an edit or a revoke.
constexpr std::chrono::seconds permanentLifetime = 90s;

// Browsers use these headers only to say that nobody has clicked yet.
bool isVisit(const http::Request& request) {
    return !request.isHead() && request.header("Sec-Purpose").empty() && request.header("Purpose").empty() &&
           request.header("X-Purpose").empty() && request.header("X-Moz").empty();
}

void addCacheControl(http::Response& response, const Redirect& link, Time now) {
    if (link.httpStatus != 301 && link.httpStatus != 308) {
        response.addHeader("Cache-Control", "no-store");
        return;
    }
    const auto lifetime =
        link.expiresAt
            ? std::min(permanentLifetime, std::chrono::floor<std::chrono::seconds>(*link.expiresAt - now))
            : permanentLifetime;
    response.addHeader("Cache-Control", "private, max-age=" + std::to_string(lifetime.count()));
}

} // namespace

Visits::Visits(Resolver& resolver, Limiter& limiter, SlowLane& slowLane, ClickNotes& clicks,
               const Settings& settings, const Clock& clock, Metrics& metrics)
    : m_resolver(resolver), m_limiter(limiter), m_slowLane(slowLane), m_clicks(clicks), m_settings(settings),
      m_clock(clock), m_basePath(QUrl(settings.baseUrl).path(QUrl::FullyEncoded).toStdString() + '/'),
      m_redirected(metrics.counter(metric::redirected)), m_notFound(metrics.counter(metric::notFound)),
      m_gone(metrics.counter(metric::gone)), m_unavailable(metrics.counter(metric::unavailable)),
      m_limited(metrics.counter(metric::limited)), m_time(metrics.histogram(metric::redirectTime)) {}

// A proxy may or may not have taken base_url's own path off.
std::optional<Code> Visits::codeAskedFor(const http::Request& request) const {
    if (request.method != "GET" && !request.isHead()) return std::nullopt;
    std::string_view path = request.path();
    if (path.size() > m_basePath.size() && path.starts_with(m_basePath))
        path.remove_prefix(m_basePath.size() - 1);
    return Code::fromPath(path);
}

std::optional<Error> Visits::blocked(const http::Request& request) const {
    return m_limiter.rules().blocksAnyAddress() ? m_limiter.blocked(clientOf(request, m_settings))
                                                : std::nullopt;
}

bool Visits::answerFromCache(const http::Request& request, http::Response& response) {
    const auto code = codeAskedFor(request);
    if (!code || blocked(request)) return false;
    const auto resolution = m_resolver.cached(code->folded());
    if (resolution) answer(request, *code, *resolution, response);
    return resolution != nullptr;
}

void Visits::visit(http::Exchange exchange) {
    if (exchange.request->path() == "/") {
        exchange.respond(m_pages.home);
        return;
    }
    const auto code = codeAskedFor(*exchange.request);
    // An entry under a route's name would let the gate answer in that route's place.
    if (!code || code->isRouteName()) {
        show(m_pages.notFound, m_notFound, exchange);
        return;
    }
    if (const auto refusal = blocked(*exchange.request)) {
        refuse(exchange, {.refusal = *refusal});
        return;
    }

    const Caller caller = Caller::ofAddress(clientOf(*exchange.request, m_settings));
    if (!m_slowLane.holds(caller.key)) {
        m_resolver.resolve(code->folded(),
                           [this, code = *code, caller, exchange = std::move(exchange)](
                               const Resolver::Answer& found) { finish(exchange, code, caller, found); });
        return;
    }
    const auto inItsTurn = [this, code = *code, caller, exchange](bool inTime) {
        if (inTime)
            finish(exchange, code, caller, m_resolver.resolveAndWait(code.folded()));
        else
            refuse(exchange, {});
    };
    if (!m_slowLane.enqueue(caller.key, inItsTurn)) refuse(exchange, {});
}

void Visits::finish(const http::Exchange& exchange, const Code& code, const Caller& caller,
                    const Resolver::Answer& found) {
    if (!found) {
        show(m_pages.unavailable, m_unavailable, exchange);
        return;
    }
    const auto respond = [this, exchange, code, resolution = *found] {
        http::Response response;
        answer(*exchange.request, code, *resolution, response);
        exchange.respond(std::move(response));
    };
    if (linkNamed(code, (*found)->links) != nullptr) {
        respond();
        return;
    }
    m_limiter.attempt(api::Policy::Miss, caller, [this, exchange, respond](const Grant& grant) {
        if (grant.granted > 0) {
            respond();
            return;
        }
        // A little longer than the wait, so that each new token does not let a whole flood by.
        m_slowLane.hold(grant.bucket.caller, grant.retryIn + 1s);
        refuse(exchange, grant);
    });
}

void Visits::refuse(const http::Exchange& exchange, const Grant& grant) {
    http::Response page = m_pages.limited;
    page.addHeader("Retry-After", std::to_string(grant.refusal.retryAfter.count()));
    addRateLimitHeaders(page, grant);
    show(page, m_limited, exchange);
}

void Visits::show(const http::Response& page, Counter& counter, const http::Exchange& exchange) {
    http::Response response;
    show(page, counter, response);
    exchange.respond(std::move(response));
}

void Visits::answer(const http::Request& request, const Code& code, const Resolution& resolution,
                    http::Response& response) {
    const Redirect* link = linkNamed(code, resolution.links);
    if (link == nullptr) {
        show(m_pages.notFound, m_notFound, response);
        return;
    }
    const Time now = m_clock.now();
    if (const LinkStatus status = link->status(now); status != LinkStatus::Active) {
        show(status == LinkStatus::Expired ? m_pages.expired : m_pages.withdrawn, m_gone, response);
        return;
    }
    response.status = link->httpStatus;
    response.addHeader("Location", link->destination);
    addCacheControl(response, *link, now);
    response.timedBy = &m_time;
    m_redirected.add();
    if (isVisit(request)) m_clicks.note(*link, request.header("User-Agent"));
}

void Visits::show(const http::Response& page, Counter& counter, http::Response& response) {
    response = page;
    response.timedBy = &m_time;
    counter.add();
}

} // namespace waypost::routes
