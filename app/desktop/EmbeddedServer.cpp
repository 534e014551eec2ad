#include "app/desktop/EmbeddedServer.h"

namespace waypost {

// Starting and draining block, so they run on a thread of their own. It is one thread, so a stop
// that comes during the start waits its turn.
EmbeddedServer::EmbeddedServer(SettingsSources sources, Logger::Sink log)
    : m_sources(std::move(sources)), m_log(std::move(log)) {
    m_worker.setMaxThreadCount(1);
    m_worker.setExpiryTimeout(-1);
}

EmbeddedServer::~EmbeddedServer() {
    stop();
    m_worker.waitForDone();
}

void EmbeddedServer::start() {
    m_worker.start([this] {
        QMetaObject::invokeMethod(this, [this, access = startOrAttach()] {
            if (access)
                emit ready(*access);
            else
                emit failed(access.error());
        });
    });
}

void EmbeddedServer::stop() {
    m_worker.start([this] {
        m_server.reset();
        QMetaObject::invokeMethod(this, &ServerHost::stopped);
    });
}

Result<ui::ServerAccess> EmbeddedServer::startOrAttach() {
    auto server = Server::start(m_sources, m_clock, m_log);
    if (server) {
        m_server = *std::move(server);
        return ui::ServerAccess{QUrl(m_server->localAccess().url), m_server->localAccess().token, true};
    }
    if (server.error().code == "data_folder_locked")
        if (const auto other = api::LocalAccess::read(m_sources.dataDir))
            return ui::ServerAccess{QUrl(other->url), other->token, false};
    return fail(server.error());
}

} // namespace waypost
