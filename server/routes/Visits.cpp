#include "server/routes/Visits.h"

namespace waypost::routes {

using namespace std::chrono_literals;

std::optional<Asked> Visits::askedFor(const http::Request& request) const {
    std::string_view path = m_site.withoutBasePath(request.path());
    path = Code::withoutLeftovers(path);
    const std::size_t whole = path.size();
    if (path.ends_with('+')) path.remove_suffix(1);
    if (path.ends_with("%2B") || path.ends_with("%2b")) path.remove_suffix(3);
    auto code = Code::fromPath(path);
    if (!code) return std::nullopt;
    return Asked{{*std::move(code), m_site.domainAt(request.header("Host"))}, path.size() != whole};
}

std::optional<Error> Visits::blocked(const http::Request& request) const {
    return m_limiter.rules().blocksAnyAddress() ? m_limiter.blocked(clientOf(request, m_settings))
                                                : std::nullopt;
}

bool Visits::answerFromCache(const http::Request& request, http::Response& response) {
    if ((request.method != "GET" && !request.isHead()) || !m_site.isLoaded()) return false;
    const auto asked = askedFor(request);
    if (!asked || blocked(request)) return false;
    const auto resolution = m_resolver.cached(asked->name.key());
    if (resolution)
        m_replies.answer(request, *asked, linkNamed(asked->name.code, resolution->links), response);
    return resolution != nullptr;
}

void Visits::visit(const http::Exchange& exchange) {
    const auto onceStarted = [this, &exchange] {
        return m_early.submit(
            [this, exchange] { m_startup.wait() ? lookUp(exchange) : m_replies.sendUnavailable(exchange); });
    };
    if (m_site.isLoaded())
        lookUp(exchange);
    else if (!onceStarted())
        m_replies.sendUnavailable(exchange);
}

void Visits::lookUp(const http::Exchange& exchange) {
    const http::Request& request = *exchange.request;
    const auto asked = askedFor(request);
    // An entry under a route's name would let the gate answer in that route's place.
    if (!asked || asked->name.code.isRouteName()) {
        const std::string domain = m_site.domainAt(request.header("Host"));
        if (m_site.withoutBasePath(request.path()) == "/")
            m_replies.sendHome(exchange, domain);
        else
            respond(exchange, {{{}, domain}}, nullptr);
        return;
    }
    if (const auto refusal = blocked(request)) {
        m_replies.sendRefusal(exchange, {.refusal = *refusal});
        return;
    }

    const Caller caller = Caller::ofAddress(clientOf(request, m_settings));
    if (!m_slowLane.holds(caller.key)) {
        m_resolver.resolve(asked->name.key(),
                           [this, asked = *asked, caller, exchange](const Resolver::Answer& found) {
                               conclude(exchange, asked, caller, found);
                           });
        return;
    }
    const auto inItsTurn = [this, asked = *asked, caller, exchange](bool inTime) {
        if (inTime)
            conclude(exchange, asked, caller, m_resolver.resolveAndWait(asked.name.key()));
        else
            m_replies.sendRefusal(exchange, {});
    };
    if (!m_slowLane.enqueue(caller.key, inItsTurn)) m_replies.sendRefusal(exchange, {});
}

void Visits::conclude(const http::Exchange& exchange, const Asked& asked, const Caller& caller,
                      const Resolver::Answer& found) {
    if (!found) {
        m_replies.sendUnavailable(exchange);
    } else if (const Redirect* link = linkNamed(asked.name.code, (*found)->links)) {
        respond(exchange, asked, link);
    } else {
        m_limiter.attempt(api::Policy::Miss, caller, [this, exchange, asked](const Grant& grant) {
            if (grant.granted > 0) {
                respond(exchange, asked, nullptr);
                return;
            }
            // A little longer than the wait, so that each new token does not let a whole flood by.
            m_slowLane.hold(grant.bucket.caller, grant.retryIn + 1s);
            m_replies.sendRefusal(exchange, grant);
        });
    }
}

void Visits::respond(const http::Exchange& exchange, const Asked& asked, const Redirect* link) {
    if (link != nullptr && link->isProtected() && exchange.request->method == "POST") {
        m_doors.knock(exchange, asked, *link);
        return;
    }
    http::Response response;
    m_replies.answer(*exchange.request, asked, link, response);
    exchange.respond(std::move(response));
}

} // namespace waypost::routes
