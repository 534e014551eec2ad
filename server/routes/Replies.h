#pragma once

#include "server/analytics/ClickNotes.h"
#include "server/http/Router.h"
#include "server/links/Site.h"
#include "server/routes/Limits.h"
#include "server/routes/Pages.h"

namespace waypost::routes {

// What a visitor's request is for.
struct Asked {
    LinkName name;
    bool isPreview = false; // a "+" follows the code
};

// Decides and renders what a visitor gets, and counts it. The gate and the route both end here, so they
// can't differ. Nothing in it waits.
class Replies {
public:
    Replies(ClickNotes& clicks, const Site& site, const Settings& settings, const Clock& clock,
            Metrics& metrics);

    // `link` is null for an unknown code.
    void answer(const http::Request& request, const Asked& asked, const Redirect* link,
                http::Response& response);
    // For a link that is active, and whose password and limit have been seen to.
    void redirect(const http::Request& request, const LinkName& name, const Redirect& link,
                  const Visitor& visitor, http::Response& response);
    [[nodiscard]] Visitor visitorOf(const http::Request& request) const;

    void sendHome(const http::Exchange& exchange, const std::string& domain);
    void sendUnavailable(const http::Exchange& exchange);
    // `page` is the usual one for 429, unless it is given.
    void sendRefusal(const http::Exchange& exchange, const Grant& grant,
                     std::optional<http::Response> page = {});

    [[nodiscard]] const Pages& pages() const { return m_pages; }

private:
    void count(Counter& counter, http::Response& response);

    ClickNotes& m_clicks;
    const Site& m_site;
    const Settings& m_settings;
    const Clock& m_clock;
    Pages m_pages;
    Counter& m_redirected;
    Counter& m_notFound;
    Counter& m_gone;
    Counter& m_unavailable;
    Counter& m_limited;
    Histogram& m_time;
};

} // namespace waypost::routes
