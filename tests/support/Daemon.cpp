#include "tests/support/Daemon.h"

#include "tests/support/Child.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QRegularExpression>

#include <sys/prctl.h>

#include <csignal>

namespace waypost::test {

QString programPath(const QString& name) {
    return QCoreApplication::applicationDirPath() + "/../../bin/" + name;
}

void tieToThisProcess(QProcess& process) {
    process.setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGKILL); });
}

Daemon::Daemon(const QStringList& settings, const QString& dataDir)
    : m_settings(usualSettings() + settings),
      m_dataDir(dataDir.isEmpty() ? m_scratch.filePath("data") : dataDir) {
    QProcessEnvironment environment;
    environment.insert("PATH", qEnvironmentVariable("PATH"));
    environment.insert("WAYPOST_ADMIN_KEY", QString::fromLatin1(adminKey));
    m_process.setProcessEnvironment(environment);
    m_process.setProcessChannelMode(QProcess::MergedChannels);
    m_process.setStandardOutputFile(m_scratch.filePath("output"));
    tieToThisProcess(m_process);
}

Daemon::~Daemon() {
    kill();
}

bool Daemon::start(const QStringList& wrapper) {
    launch(wrapper);
    return waitUntilReady();
}

void Daemon::launch(const QStringList& wrapper) {
    QStringList command = wrapper;
    command << programPath("waypostd") << "--data-dir" << m_dataDir << "--set"
            << "listen=127.0.0.1:" + QString::number(port());
    for (const QString& setting : std::as_const(m_settings)) command << "--set" << setting;
    m_process.start(command.first(), command.mid(1));
}

bool Daemon::waitUntilReady() {

    static const QRegularExpression readyLine(R"re("event":"server.ready".*"listen":"[^"]*:(\d+)")re");
    for (const QDeadlineTimer deadline(30'000);
         !deadline.hasExpired() && m_process.state() != QProcess::NotRunning; m_process.waitForFinished(5)) {
        const auto ready = readyLine.match(QString::fromUtf8(output()));
        if (!ready.hasMatch()) continue;
        setPort(ready.captured(1).toUShort());
        return true;
    }
    return false;
}

void Daemon::signal(int number) const {
    if (pid() > 0) ::kill(static_cast<pid_t>(pid()), number);
}

void Daemon::freeze() const {
    signalWithChildren(pid(), SIGSTOP);
}

void Daemon::thaw() const {
    signal(SIGCONT);
}

int Daemon::waitForExit() {
    m_process.waitForFinished(30'000);
    return m_process.state() == QProcess::NotRunning && m_process.exitStatus() == QProcess::NormalExit
               ? m_process.exitCode()
               : -1;
}

int Daemon::stop() {
    signal(SIGTERM);
    return waitForExit();
}

void Daemon::kill() {
    signal(SIGKILL);
    waitForExit();
}

QByteArray Daemon::output() const {
    QFile file(m_scratch.filePath("output"));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace waypost::test
