#include "tests/support/TestServer.h"

namespace waypost::test {

TestServer::TestServer(const QStringList& settings) : m_settings(usualSettings() + settings) {
    start();
}

void TestServer::stop() {
    m_server.reset();
}

void TestServer::start() {
    SettingsSources sources{.dataDir = dataDir(),
                            .assignments = QStringList{"listen=127.0.0.1:0"} + m_settings};
    sources.environment.insert("WAYPOST_ADMIN_KEY", QString::fromLatin1(adminKey));
    auto server = Server::start(sources, m_clock, [this](const QByteArray& line) {
        const std::scoped_lock lock(m_logMutex);
        m_log += line;
    });
    if (!server) qFatal("The server did not start: %s", qUtf8Printable(server.error().detail));
    m_server = *std::move(server);
    setPort(m_server->endpoint().port);
}

QByteArray TestServer::log() const {
    const std::scoped_lock lock(m_logMutex);
    return m_log;
}

} // namespace waypost::test
