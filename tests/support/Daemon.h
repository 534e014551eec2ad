#pragma once

#include "tests/support/Http.h"

#include <QProcess>
#include <QTemporaryDir>

namespace waypost::test {

// A built program, such as "waypostd".
QString programPath(const QString& name);

// Ends a process that a test started if the test itself dies.
void tieToThisProcess(QProcess& process);

// The real waypostd, as a process of its own on a free port.
class Daemon : public Api {
public:
    // It does not start yet. Without a data folder, it gets a fresh one.
    explicit Daemon(const QStringList& settings = {}, const QString& dataDir = {});
    ~Daemon();
    Q_DISABLE_COPY_MOVE(Daemon)

    // Waits until it is ready or has exited, and says whether it is ready. A restart keeps the port.
    // `wrapper` is a command to run it under, such as prlimit.
    [[nodiscard]] bool start(const QStringList& wrapper = {});
    // The two halves of start().
    void launch(const QStringList& wrapper = {});
    [[nodiscard]] bool waitUntilReady();
    void signal(int number) const;
    void freeze() const;
    void thaw() const;
    // Its exit status, or -1 if a signal ended it or it is still running after 30 s.
    int waitForExit();
    int stop();
    void kill();

    [[nodiscard]] qint64 pid() const { return m_process.processId(); }
    [[nodiscard]] const QString& dataDir() const { return m_dataDir; }
    // All that it has printed since its last start.
    [[nodiscard]] QByteArray output() const;

private:
    QStringList m_settings;
    QTemporaryDir m_scratch;
    QString m_dataDir;
    QProcess m_process;
};

} // namespace waypost::test
