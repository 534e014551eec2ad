#include "app/ctl/Session.h"

#include "app/ctl/ServerAccess.h"

namespace waypost::ctl {

Result<void> Session::connect() {
    if (m_client) return {};
    WAYPOST_TRY(const ServerAccess server, findServer(m_dataDir, QProcessEnvironment::systemEnvironment()));
    m_client.emplace(server.url, server.key);
    return {};
}

} // namespace waypost::ctl
