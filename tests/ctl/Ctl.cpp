#include "tests/ctl/Ctl.h"

#include "server/base/Descriptor.h"
#include "tests/support/Daemon.h"

#include <QJsonDocument>
#include <QProcess>

#include <poll.h>
#include <pty.h>
#include <utmp.h>

#include <csignal>

namespace waypost::test {
namespace {

// False once the program has closed its end.
bool readMore(const Descriptor& terminal, QByteArray& shown) {
    pollfd waiting{terminal.get(), POLLIN};
    if (poll(&waiting, 1, 60'000) != 1) qFatal("waypostctl is silent after: %s", shown.constData());
    std::array<char, 4096> bytes{};
    const ssize_t count = read(terminal.get(), bytes.data(), bytes.size());
    if (count > 0) shown.append(bytes.data(), count);
    return count > 0;
}

} // namespace

QStringList CtlRun::lines() const {
    return out.split(u'\n', Qt::SkipEmptyParts);
}

QString CtlRun::row(const QString& start) const {
    for (const QString& line : lines())
        if (line.simplified().startsWith(start)) return line.simplified();
    return {};
}

QJsonObject CtlRun::json() const {
    return QJsonDocument::fromJson(out.toUtf8()).object();
}

Ctl Ctl::actingAs(const TestServer& server, const QString& account) {
    const QString key = Ctl(server)({"key", "create", "--account", account}).out.trimmed();
    return Ctl({{"WAYPOST_URL", server.url()}, {"WAYPOST_KEY", key}});
}

void Ctl::start(QProcess& process, const QStringList& arguments, const QTemporaryDir& home) const {
    QProcessEnvironment environment;
    environment.insert("HOME", home.path());
    for (const auto& [name, value] : m_variables.asKeyValueRange()) environment.insert(name, value);
    process.setProcessEnvironment(environment);
    process.start(programPath("waypostctl"), arguments);
}

CtlRun Ctl::onTerminal(const QStringList& arguments, const Dialogue& dialogue) const {
    int ours = -1;
    int theirs = -1;
    if (openpty(&ours, &theirs, nullptr, nullptr, nullptr) != 0) qFatal("No terminal could be made");
    const Descriptor terminal(ours);
    const QTemporaryDir home;
    QProcess process;
    process.setChildProcessModifier([theirs] {
        (void)std::signal(SIGINT, SIG_DFL); // a test that was started in the background ignores it
        login_tty(theirs);
    });
    start(process, arguments, home);
    process.waitForStarted();
    close(theirs);

    QByteArray shown;
    for (const auto& [prompt, answer] : dialogue) {
        while (!shown.contains(prompt) && readMore(terminal, shown)) {
        }
        if (write(ours, answer.constData(), answer.size()) != answer.size()) break;
    }
    while (readMore(terminal, shown)) {
    }
    process.waitForFinished();
    termios settings{};
    tcgetattr(ours, &settings);
    return {.status = process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            .out = QString::fromUtf8(shown),
            .echoes = (settings.c_lflag & ECHO) != 0};
}

CtlRun Ctl::operator()(const QStringList& arguments, const QByteArray& input) const {
    const QTemporaryDir home;
    QProcess process;
    start(process, arguments, home);
    process.write(input);
    process.closeWriteChannel();
    if (!process.waitForFinished(60'000) || process.exitStatus() != QProcess::NormalExit)
        qFatal("waypostctl %s: %s", qUtf8Printable(arguments.join(u' ')),
               qUtf8Printable(process.errorString()));
    return {process.exitCode(), QString::fromUtf8(process.readAllStandardOutput()),
            QString::fromUtf8(process.readAllStandardError())};
}

} // namespace waypost::test
