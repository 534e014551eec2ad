#pragma once

#include "server/base/Startup.h"
#include "server/cache/Resolver.h"
#include "server/limiter/SlowLane.h"
#include "server/routes/Doors.h"

namespace waypost::routes {

// Finds the link that a visitor asks for. The gate asks here first, for what the cache can answer, and
// the route takes the rest.
class Visits {
public:
    Visits(Resolver& resolver, Limiter& limiter, SlowLane& slowLane, Replies& replies, Doors& doors,
           const Site& site, const Settings& settings, const Startup& startup)
        : m_resolver(resolver), m_limiter(limiter), m_slowLane(slowLane), m_replies(replies), m_doors(doors),
          m_site(site), m_settings(settings), m_startup(startup) {}

    bool answerFromCache(const http::Request& request, http::Response& response);
    void visit(const http::Exchange& exchange);
    // Waits for the visits that came before the server had started.
    void finish() { m_early.waitUntilIdle(); }

private:
    [[nodiscard]] std::optional<Asked> askedFor(const http::Request& request) const;
    [[nodiscard]] std::optional<Error> blocked(const http::Request& request) const;
    void lookUp(const http::Exchange& exchange);
    void respond(const http::Exchange& exchange, const Asked& asked, const Redirect* link);
    void conclude(const http::Exchange& exchange, const Asked& asked, const Caller& caller,
                  const Resolver::Answer& found);

    Resolver& m_resolver;
    Limiter& m_limiter;
    SlowLane& m_slowLane;
    Replies& m_replies;
    Doors& m_doors;
    const Site& m_site;
    const Settings& m_settings;
    const Startup& m_startup;
    WorkerPool m_early{"early visits", 1, 4096};
};

} // namespace waypost::routes
