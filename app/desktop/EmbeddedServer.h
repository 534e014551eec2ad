#pragma once

#include "server/runtime/Server.h"
#include "ui/shell/ServerHost.h"

#include <QThreadPool>

namespace waypost {

// Runs a server inside the console's process, or finds the one that already holds the data folder.
class EmbeddedServer final : public ui::ServerHost {
public:
    explicit EmbeddedServer(SettingsSources sources, Logger::Sink log = Logger::toStandardError);
    ~EmbeddedServer() override;
    Q_DISABLE_COPY_MOVE(EmbeddedServer)

    void start() override;
    void stop() override;

private:
    Result<ui::ServerAccess> startOrAttach();

    SettingsSources m_sources;
    Logger::Sink m_log;
    SystemClock m_clock;
    std::unique_ptr<Server> m_server; // only the worker touches it
    QThreadPool m_worker;
};

} // namespace waypost
