#include "tests/ui/support/Browser.h"

#include "tests/support/Daemon.h"

#include <QProcess>
#include <QTest>

#include <unistd.h>

namespace waypost::test {

QString Browser::visit(const QString& url) const {
    QStringList arguments{"--headless",
                          "--disable-gpu",
                          "--disable-quic",
                          "--no-first-run",
                          "--disable-background-networking",
                          "--disable-component-update",
                          "--disable-sync",
                          "--no-proxy-server",
                          "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                          "--user-data-dir=" + m_profile.path(),
                          "--user-agent=" + QString::fromLatin1(userAgent),
                          "--dump-dom"};
    if (geteuid() == 0) arguments << "--no-sandbox"; // it won't start as root otherwise

    QProcess chromium;
    tieToThisProcess(chromium);
    chromium.start("chromium", arguments << url);
    const bool ended = QTest::qWaitFor([&] { return chromium.state() == QProcess::NotRunning; }, 90'000);
    if (!ended || chromium.error() != QProcess::UnknownError || chromium.exitCode() != 0)
        qFatal("chromium failed: %s\n%s", qUtf8Printable(chromium.errorString()),
               chromium.readAllStandardError().constData());
    return QString::fromUtf8(chromium.readAllStandardOutput());
}

} // namespace waypost::test
