#pragma once

#include "tests/support/Child.h"

#include <QTemporaryDir>

namespace waypost::test {

// A real Redis on loopback, which asks for a password and saves nothing.
class RedisServer {
public:
    static constexpr const char* password = "redis-s3cret/@x";

    // Further arguments for redis-server.
    explicit RedisServer(QStringList arguments = {});

    // With a port, through a relay there.
    [[nodiscard]] QString url(quint16 viaPort = 0) const;
    [[nodiscard]] quint16 port() const { return m_port; }
    // What redis-cli prints, without its last line break.
    QByteArray command(const QStringList& words) const;

    void start();
    void kill() { m_process.kill(); }
    void freeze() const { m_process.freeze(); }
    void thaw() const { m_process.thaw(); }

private:
    QTemporaryDir m_folder;
    quint16 m_port = freePort();
    QStringList m_arguments;
    Child m_process;
};

} // namespace waypost::test
