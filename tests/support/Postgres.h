#pragma once

#include "tests/support/Child.h"

#include <QTemporaryDir>

namespace waypost::test {

// A real PostgreSQL on loopback, which asks for a password.
class Postgres {
public:
    // One that a leak would show, and that needs encoding in a URL.
    static constexpr const char* password = "pg-s3cret/@x";

    // Settings are NAME=VALUE.
    explicit Postgres(QStringList settings = {});
    // A streaming replica.
    explicit Postgres(const Postgres* primary);

    // Makes an empty database, and returns its name.
    QString newDatabase();
    // With a port, through a relay there.
    [[nodiscard]] QString url(const QString& database, quint16 viaPort = 0) const;
    [[nodiscard]] quint16 port() const { return m_port; }
    [[nodiscard]] QString name() const { return "127.0.0.1:" + QString::number(m_port); }

    // The first cell of the answer. The test ends if the statement fails.
    QString sql(const QString& statement, const QString& database = "postgres") const;

    // With pg_dump. Restoring drops the database first, whoever is connected to it.
    void backUp(const QString& database) const;
    void restore(const QString& database) const;

    // For a replica: it goes on receiving the log, but applies none of it.
    void pauseReplay() const;
    void resumeReplay() const { sql("SELECT pg_wal_replay_resume()"); }

    // After kill(), it recovers as from a crash.
    void start();
    void kill();
    void freeze() const { m_process.freeze(); }
    void thaw() const { m_process.thaw(); }

private:
    QTemporaryDir m_folder;
    quint16 m_port = freePort();
    QStringList m_settings;
    int m_databases = 0;
    Child m_process;
};

} // namespace waypost::test
