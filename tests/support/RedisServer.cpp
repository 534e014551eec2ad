#include "tests/support/RedisServer.h"

#include "tests/support/Fixtures.h"

namespace waypost::test {

RedisServer::RedisServer(QStringList arguments) : m_arguments(std::move(arguments)) {
    giveToChildren(m_folder.path());
    start();
}

void RedisServer::start() {
    m_process.start("redis-server",
                    QStringList{"--bind", "127.0.0.1", "--port", QString::number(m_port), "--save", "",
                                "--dir", m_folder.path(), "--requirepass", QString::fromLatin1(password)} +
                        m_arguments,
                    m_folder.filePath("log"));
    m_process.waitUntil([this] { return command({"PING"}) == "PONG"; });
}

QString RedisServer::url(quint16 viaPort) const {
    return "redis://:" + QString::fromLatin1(QByteArray(password).toPercentEncoding()) +
           "@127.0.0.1:" + QString::number(viaPort == 0 ? m_port : viaPort);
}

QByteArray RedisServer::command(const QStringList& words) const {
    const QStringList access{"-p", QString::number(m_port), "-a", QString::fromLatin1(password),
                             "--no-auth-warning"};
    return runTool("redis-cli", access + words).output.chopped(1);
}

} // namespace waypost::test
