#include "tests/support/Child.h"

#include "server/base/Descriptor.h"

#include <QDeadlineTimer>
#include <QFile>
#include <QRandomGenerator>

#include <arpa/inet.h>
#include <grp.h>
#include <sys/prctl.h>
#include <sys/un.h>

#include <csignal>
#include <thread>

namespace waypost::test {
namespace {

constexpr uid_t nobody = 65534;

QByteArray contentOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace

// Stops the process first, so that it starts no child that would be missed.
void signalWithChildren(qint64 pid, int number) {
    if (pid <= 0) return;
    kill(static_cast<pid_t>(pid), SIGSTOP);
    const QString folder = "/proc/" + QString::number(pid);
    (void)eventually([&] {
        const QByteArray status = contentOf(folder + "/status");
        return status.isEmpty() || status.contains("State:\tT") || status.contains("State:\tZ");
    });
    for (const QByteArray& child :
         contentOf(folder + "/task/" + QString::number(pid) + "/children").split(' '))
        if (child.toInt() > 0) kill(child.toInt(), number);
    kill(static_cast<pid_t>(pid), number);
}

// Ports come from below the kernel's own range. Tests run side by side, so each claims its ports
// under a name that lasts as long as its process.
quint16 freePort() {
    static std::vector<Descriptor> claims;
    while (true) {
        const auto port = static_cast<quint16>(QRandomGenerator::global()->bounded(12'000, 32'000));
        sockaddr_un name{.sun_family = AF_UNIX};
        std::ranges::copy("waypost-test-port-" + std::to_string(port), &name.sun_path[1]);
        const sockaddr_in address{
            .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
        Descriptor claim(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
        const Descriptor trial(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
        if (bind(claim.get(), reinterpret_cast<const sockaddr*>(&name), sizeof name) != 0 ||
            bind(trial.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
            continue;
        claims.push_back(std::move(claim));
        return port;
    }
}

bool eventually(const std::function<bool()>& condition) {
    for (const QDeadlineTimer deadline(60'000); !condition();
         std::this_thread::sleep_for(std::chrono::milliseconds(10)))
        if (deadline.hasExpired()) return false;
    return true;
}

void giveToChildren(const QString& path) {
    if (geteuid() == 0 && chown(QFile::encodeName(path).constData(), nobody, nobody) != 0)
        qFatal("Can't change the owner of %s", qUtf8Printable(path));
}

void Child::start(const QString& program, const QStringList& arguments, const QString& logFile) {
    m_logFile = logFile;
    m_process.setWorkingDirectory("/");
    m_process.setProcessChannelMode(QProcess::MergedChannels);
    m_process.setStandardOutputFile(logFile, QIODevice::Append);
    m_process.setChildProcessModifier([] {
        if (geteuid() == 0 && (setgroups(0, nullptr) != 0 || setgid(nobody) != 0 || setuid(nobody) != 0))
            _exit(126);
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    });
    m_process.start(program, arguments);
    if (!m_process.waitForStarted()) giveUp();
}

void Child::run(const QString& program, const QStringList& arguments, const QString& logFile) {
    start(program, arguments, logFile);
    if (!m_process.waitForFinished(120'000) || m_process.exitCode() != 0) giveUp();
}

void Child::waitUntil(const std::function<bool()>& isReady) {
    if (!eventually([&] { return m_process.waitForFinished(0) || isReady(); }) ||
        m_process.state() != QProcess::Running)
        giveUp();
}

void Child::freeze() const {
    signalWithChildren(m_process.processId(), SIGSTOP);
}

void Child::thaw() const {
    signalWithChildren(m_process.processId(), SIGCONT);
}

void Child::kill() {
    signalWithChildren(m_process.processId(), SIGKILL);
    m_process.waitForFinished();
}

void Child::giveUp() const {
    qFatal("%s failed (%s):\n%s", qUtf8Printable(m_process.program()),
           qUtf8Printable(m_process.errorString()), contentOf(m_logFile).right(4000).constData());
}

} // namespace waypost::test
