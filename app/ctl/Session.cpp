#include "app/ctl/Session.h"

namespace waypost::ctl {

Result<Client*> Session::client() {
    if (!m_client) {
        WAYPOST_TRY(const ServerAccess server,
                    findServer(m_choice, QProcessEnvironment::systemEnvironment()));
        m_client.emplace(server.url, server.key);
    }
    return &*m_client;
}

Result<QUrl> Session::address() {
    return client().map([](const Client* connected) { return connected->server(); });
}

Result<std::vector<api::Domain>> Session::domains() {
    if (!m_domains) {
        WAYPOST_TRY(auto page, call<api::Page<api::Domain>>(&Client::listDomains));
        m_domains = std::move(page.items);
    }
    return *m_domains;
}

} // namespace waypost::ctl
