#pragma once

#include "server/analytics/ClickNotes.h"
#include "server/cache/Resolver.h"
#include "server/http/Router.h"
#include "server/limiter/SlowLane.h"
#include "server/routes/Limits.h"
#include "server/routes/Pages.h"

namespace waypost::routes {

// GET /{code}. The gate asks here first, for what the cache can answer, and the route takes the
// rest. Both end in answer(), so they can't differ.
class Visits {
public:
    Visits(Resolver& resolver, Limiter& limiter, SlowLane& slowLane, ClickNotes& clicks,
           const Settings& settings, const Clock& clock, Metrics& metrics);

    bool answerFromCache(const http::Request& request, http::Response& response);
    void visit(http::Exchange exchange);

private:
    void answer(const http::Request& request, const Code& code, const Resolution& resolution,
                http::Response& response);
    [[nodiscard]] std::optional<Code> codeAskedFor(const http::Request& request) const;
    [[nodiscard]] std::optional<Error> blocked(const http::Request& request) const;
    void finish(const http::Exchange& exchange, const Code& code, const Caller& caller,
                const Resolver::Answer& found);
    void refuse(const http::Exchange& exchange, const Grant& grant);
    void show(const http::Response& page, Counter& counter, const http::Exchange& exchange);
    void show(const http::Response& page, Counter& counter, http::Response& response);

    Resolver& m_resolver;
    Limiter& m_limiter;
    SlowLane& m_slowLane;
    ClickNotes& m_clicks;
    const Settings& m_settings;
    const Clock& m_clock;
    std::string m_basePath; // of base_url, with a slash after it
    Pages m_pages;
    Counter& m_redirected;
    Counter& m_notFound;
    Counter& m_gone;
    Counter& m_unavailable;
    Counter& m_limited;
    Histogram& m_time;
};

} // namespace waypost::routes
