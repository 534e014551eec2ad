#include "server/routes/Visits.h"

namespace waypost::routes {
namespace {

using namespace std::chrono_literals;

// Browsers would keep a permanent redirect for ever, and miss an edit or a revoke.
constexpr std::chrono::seconds permanentLifetime = 90s;

std::optional<Code> codeAskedFor(const http::Request& request) {
    if (request.method != "GET" && !request.isHead()) return std::nullopt;
    return Code::fromPath(request.path());
}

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

Visits::Visits(Resolver& resolver, ClickNotes& clicks, const Clock& clock, Metrics& metrics)
    : m_resolver(resolver), m_clicks(clicks), m_clock(clock),
      m_redirected(metrics.counter(metric::redirected)), m_notFound(metrics.counter(metric::notFound)),
      m_gone(metrics.counter(metric::gone)), m_unavailable(metrics.counter(metric::unavailable)),
      m_time(metrics.histogram(metric::redirectTime)) {}

bool Visits::answerFromCache(const http::Request& request, http::Response& response) {
    const auto code = codeAskedFor(request);
    if (!code) return false;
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
        http::Response response;
        show(m_pages.notFound, m_notFound, response);
        exchange.respond(std::move(response));
        return;
    }
    m_resolver.resolve(code->folded(),
                       [this, code = *code, exchange = std::move(exchange)](const Resolver::Answer& found) {
                           http::Response response;
                           if (found)
                               answer(*exchange.request, code, **found, response);
                           else
                               show(m_pages.unavailable, m_unavailable, response);
                           exchange.respond(std::move(response));
                       });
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
