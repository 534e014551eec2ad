#pragma once

#include "server/runtime/Server.h"
#include "tests/support/Http.h"
#include "tests/support/TestClock.h"

#include <QTemporaryDir>

#include <mutex>

namespace waypost::test {

// A real server inside the test's process, on a free port and a fresh data folder. It runs on SQLite
// alone, or with WAYPOST_TEST_ENGINE=postgresql on PostgreSQL and Redis, which it starts.
class TestServer : public Api {
public:
    // Settings are KEY=VALUE. The test ends at once if the server does not start.
    explicit TestServer(const QStringList& settings = {});

    void stop();
    void start();

    [[nodiscard]] QString dataDir() const { return m_dataDir.path(); }
    // SQLite's path, or PostgreSQL's URL.
    [[nodiscard]] QString database() const;
    [[nodiscard]] const api::LocalAccess& localAccess() const { return m_server->localAccess(); }
    [[nodiscard]] TestClock& clock() { return m_clock; }
    [[nodiscard]] QByteArray log() const;

    // SQLite's file, or what pg_dump prints. For a server that is stopped.
    [[nodiscard]] QByteArray backUp() const;
    void restore(const QByteArray& backup) const;
    // Every file in the data folder, and PostgreSQL's rows.
    [[nodiscard]] QByteArray everythingStored() const;

private:
    QString m_schema; // empty on SQLite
    QStringList m_settings;
    QTemporaryDir m_dataDir;
    TestClock m_clock;
    mutable std::mutex m_logMutex;
    QByteArray m_log;
    std::unique_ptr<Server> m_server;
};

} // namespace waypost::test
