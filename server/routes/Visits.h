#pragma once

#include "server/analytics/ClickNotes.h"
#include "server/cache/Resolver.h"
#include "server/http/Router.h"
#include "server/routes/Pages.h"

namespace waypost::routes {

// GET /{code}. The gate asks here first, for what the cache can answer, and the route takes the
// rest. Both end in answer(), so they can't differ.
class Visits {
public:
    Visits(Resolver& resolver, ClickNotes& clicks, const Clock& clock, Metrics& metrics);

    bool answerFromCache(const http::Request& request, http::Response& response);
    void visit(http::Exchange exchange);

private:
    void answer(const http::Request& request, const Code& code, const Resolution& resolution,
                http::Response& response);
    void show(const http::Response& page, Counter& counter, http::Response& response);

    Resolver& m_resolver;
    ClickNotes& m_clicks;
    const Clock& m_clock;
    Pages m_pages;
    Counter& m_redirected;
    Counter& m_notFound;
    Counter& m_gone;
    Counter& m_unavailable;
    Histogram& m_time;
};

} // namespace waypost::routes
