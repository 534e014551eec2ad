#include "tests/ctl/Ctl.h"

#include "tests/support/Daemon.h"

#include <QJsonDocument>
#include <QProcess>

namespace waypost::test {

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

CtlRun Ctl::operator()(const QStringList& arguments, const QByteArray& input) const {
    const QTemporaryDir home;
    QProcessEnvironment environment;
    environment.insert("HOME", home.path());
    for (const auto& [name, value] : m_variables.asKeyValueRange()) environment.insert(name, value);

    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(programPath("waypostctl"), arguments);
    process.write(input);
    process.closeWriteChannel();
    if (!process.waitForFinished(60'000) || process.exitStatus() != QProcess::NormalExit)
        qFatal("waypostctl %s: %s", qUtf8Printable(arguments.join(u' ')),
               qUtf8Printable(process.errorString()));
    return {process.exitCode(), QString::fromUtf8(process.readAllStandardOutput()),
            QString::fromUtf8(process.readAllStandardError())};
}

} // namespace waypost::test
