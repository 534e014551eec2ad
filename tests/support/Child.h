#pragma once

#include <QProcess>

#include <functional>

namespace waypost::test {

// A port on loopback that nothing is using, and that no outgoing connection will take meanwhile.
quint16 freePort();

// Polls without an event loop, and says whether the condition came true within 60 s.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

// Signals a process that the test started, and its children. Only SIGCONT leaves them running.
void signalWithChildren(qint64 pid, int number);

// A server that a test runs. It is killed with the test, however that ends.
class Child {
public:
    Child() = default;
    ~Child() { kill(); }
    Q_DISABLE_COPY_MOVE(Child)

    // As root it runs as nobody, since PostgreSQL refuses root. All that it prints goes to `logFile`.
    void start(const QString& program, const QStringList& arguments, const QString& logFile);
    // Ends the test, showing the log, if it fails or is not installed.
    void run(const QString& program, const QStringList& arguments, const QString& logFile);
    // The same, if it exits before the condition holds.
    void waitUntil(const std::function<bool()>& isReady);

    // These reach its children too.
    void freeze() const;
    void thaw() const;
    void kill();

private:
    [[noreturn]] void giveUp() const;

    QProcess m_process;
    QString m_logFile;
};

// Lets a Child use a file or folder that the test has made.
void giveToChildren(const QString& path);

} // namespace waypost::test
