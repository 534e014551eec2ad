#include "app/ctl/Session.h"

#include "app/ctl/ServerAccess.h"

namespace waypost::ctl {
namespace {

Result<QUrl> askForBaseUrl(Session& session) {
    const auto overview = session.call<api::Overview>(&Client::overview, api::ReportQuery());
    if (overview) return QUrl(overview->baseUrl);
    if (overview.error().kind != ErrorKind::Forbidden) return fail(overview.error());

    // A member may not see the overview, but any link's short URL tells as much.
    WAYPOST_TRY(const auto links,
                session.call<api::Page<api::Link>>(&Client::findLinks, api::LinkQuery{.limit = 1}));
    if (links.items.empty()) return fail(ErrorKind::NotFound, "link_not_found", "This server has no links.");
    return QUrl(links.items.front().shortUrl).adjusted(QUrl::RemoveFilename | QUrl::StripTrailingSlash);
}

} // namespace

Result<QUrl> Session::address() {
    WAYPOST_CHECK(connect());
    return m_client->server();
}

Result<QUrl> Session::baseUrl() {
    if (!m_baseUrl) {
        WAYPOST_TRY(m_baseUrl, askForBaseUrl(*this));
    }
    return *m_baseUrl;
}

Result<void> Session::connect() {
    if (m_client) return {};
    WAYPOST_TRY(const ServerAccess server, findServer(m_dataDir, QProcessEnvironment::systemEnvironment()));
    m_client.emplace(server.url, server.key);
    return {};
}

} // namespace waypost::ctl
