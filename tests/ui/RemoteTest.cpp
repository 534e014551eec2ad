#include "tests/support/Certificate.h"
#include "tests/support/Daemon.h"
#include "tests/support/Fixtures.h"
#include "tests/ui/support/Console.h"

#include <QAction>
#include <QDBusConnection>
#include <QDBusConnectionInterface>
#include <QJsonDocument>
#include <QNetworkProxy>
#include <QSslKey>
#include <QSslServer>

using namespace waypost::test;

namespace {

// A waypostd that speaks HTTPS with a self-signed certificate.
struct Remote {
    Remote() {
        if (!daemon.start()) qFatal("waypostd did not start: %s", daemon.output().constData());
    }

    [[nodiscard]] QString url() const { return "https://127.0.0.1:" + QString::number(daemon.port()); }

    [[nodiscard]] QJsonObject call(const QString& method, const QString& path,
                                   const QJsonObject& body = {}) const {
        QStringList arguments{"-sS",
                              "--noproxy",
                              "*",
                              "--cacert",
                              certificate.file(),
                              "-X",
                              method,
                              "--oauth2-bearer",
                              QString::fromLatin1(Api::adminKey),
                              url() + "/api/v1" + path};
        if (!body.isEmpty()) arguments << "--json" << QString::fromUtf8(QJsonDocument(body).toJson());
        return QJsonDocument::fromJson(runTool("curl", arguments).output).object();
    }

    // Makes an account, and returns its path and a key.
    [[nodiscard]] std::pair<QString, QString> addAccount(const QString& role) const {
        const QJsonObject account = call("POST", "/accounts", {{"name", "ann"}, {"role", role}});
        const QString path = "/accounts/" + QString::number(account["id"].toInteger());
        return {path, call("POST", path + "/keys", {{"name", "console"}})["key"].toString()};
    }

    Certificate certificate;
    Daemon daemon{certificate.settings()};
};

void giveKey(const Console& console, const QString& key = QString::fromLatin1(Api::adminKey)) {
    console.paste("key", key);
    console.click("save");
}

void signIn(Console& console, const Remote& remote, const QString& key = QString::fromLatin1(Api::adminKey)) {
    console.connectTo(remote.url());
    giveKey(console, key);
    console.click("confirm");
}

bool isRefused(const Console& console, const QString& name, const QString& reason) {
    const auto* action = console.window().findChild<QAction*>(name);
    return !action->isEnabled() && action->toolTip().contains(reason);
}

void shorten(const Console& console) {
    console.trigger("newLink");
    console.paste("long_url", "https://example.org/remote");
    console.press(Qt::Key_Return);
}

} // namespace

class RemoteTest : public QObject {
    Q_OBJECT

private slots:
    void pinsAfterShowingTheFingerprint() {
        const Remote remote;
        Console console;
        console.connectTo(remote.url());
        giveKey(console, "wp_wrong");
        QTRY_VERIFY(console.shown("fingerprintEnd"));
        const QByteArray printed = runTool("openssl", {"x509", "-noout", "-fingerprint", "-sha256", "-in",
                                                       remote.certificate.file()})
                                       .output;
        QCOMPARE(console.text("fingerprintStart") + console.text("fingerprintEnd"),
                 QString::fromLatin1(printed).section(u'=', 1).trimmed());
        console.click("confirm");
        QTRY_VERIFY(console.text("key_error").contains("refused the key"));
        giveKey(console);
        QTRY_COMPARE(console.text("serverNote"), "Connected as admin (Admin)");
        shorten(console);
        QTRY_COMPARE(remote.call("GET", "/urls")["items"].toArray().size(), 1);
        QVERIFY(!QFile::exists(console.dataDir()));

        // With no keychain, the key is asked for again. The pin is not.
        console.connectTo(remote.url() + u'/');
        giveKey(console);
        QTRY_COMPARE(console.text("serverState"), "Running");
        QVERIFY(readFile(console.settingsFile()).contains(remote.url().toUtf8()));
        QVERIFY(!readFile(console.settingsFile()).contains(Api::adminKey));
    }

    void goesStaleReconnectsAndRefusesAChangedCertificate() {
        Remote remote;
        Console console;
        signIn(console, remote);
        QTRY_COMPARE(console.text("serverState"), "Running");
        remote.daemon.kill();
        QTRY_VERIFY(console.text("serverTrouble").contains(" ago."));
        QVERIFY(remote.daemon.start());
        QTRY_VERIFY(!console.shown("serverTrouble"));

        // Another server takes the port, and notes whatever it is sent.
        remote.daemon.kill();
        remote.certificate.renew();
        QSslConfiguration tls = QSslConfiguration::defaultConfiguration();
        tls.setLocalCertificate(QSslCertificate(readFile(remote.certificate.file())));
        const QByteArray pem = readFile(remote.certificate.keyFile());
        const QSslKey rsa(pem, QSsl::Rsa);
        tls.setPrivateKey(rsa.isNull() ? QSslKey(pem, QSsl::Ec) : rsa);
        tls.setPeerVerifyMode(QSslSocket::VerifyNone);
        QByteArray received;
        QSslServer other;
        other.setSslConfiguration(tls);
        connect(&other, &QTcpServer::pendingConnectionAvailable, &other, [&] {
            QTcpSocket* socket = other.nextPendingConnection();
            connect(socket, &QTcpSocket::readyRead, socket,
                    [&received, socket] { received += socket->readAll(); });
        });
        QVERIFY(other.listen(QHostAddress::LocalHost, remote.daemon.port()));
        QTRY_VERIFY(console.text("serverTrouble").contains("has changed since it was pinned"));
        console.connectTo(remote.url());
        giveKey(console);
        QTRY_VERIFY(console.text("startupDetail").contains("has changed since it was pinned"));

        console.trigger("forgetConnection");
        console.click("confirm");
        console.connectTo(remote.url());
        giveKey(console);
        QTRY_VERIFY(console.shown("fingerprintEnd"));
        QCOMPARE(received, QByteArray());
        console.click("confirm");
        QTRY_VERIFY(received.contains(Api::adminKey));
    }

    void aTrustedCertificateNeedsNoPinButOverridesNone() {
        Remote remote;
        Console pinned;
        signIn(pinned, remote);
        QTRY_COMPARE(pinned.text("serverState"), "Running");
        remote.daemon.kill();
        remote.certificate.renew();
        const QSslConfiguration usual = QSslConfiguration::defaultConfiguration();
        const auto restore = qScopeGuard([&] { QSslConfiguration::setDefaultConfiguration(usual); });
        QSslConfiguration trusting = usual;
        QVERIFY(trusting.addCaCertificates(remote.certificate.file()));
        QSslConfiguration::setDefaultConfiguration(trusting);
        QVERIFY(remote.daemon.start());
        QTRY_VERIFY(pinned.text("serverTrouble").contains("has changed since it was pinned"));

        Console console;
        console.connectTo(remote.url());
        giveKey(console);
        QTRY_COMPARE(console.text("serverState"), "Running");
    }

    void switchingAwayLeavesTheLinksRunning() {
        const Remote remote;
        Console console;
        console.open();
        QVERIFY(console.becomesReady());
        const QByteArray code = console.shorten("https://example.org/local");
        console.trigger("connect");
        console.paste("address", "ftp://127.0.0.1");
        console.click("save");
        QVERIFY(console.text("address_error").contains("server's address"));
        console.paste("address", remote.url());
        console.click("save");
        giveKey(console);
        console.click("confirm");
        QTRY_VERIFY(console.text("serverNote").contains("still running"));
        QCOMPARE(console.visit(code).location(), "https://example.org/local");
        console.window().close();
        QVERIFY(console.shown("confirm"));
        console.click("cancel");

        console.trigger("thisComputer");
        QTRY_COMPARE(console.text("baseUrl"), console.url());
        QTRY_COMPARE(console.cells(0).size(), 1);
    }

    // 0.0.0.0 does not count as loopback, yet leads to the test's own server.
    void asksBeforePlainHttp() {
        QNetworkProxy::setApplicationProxy(QNetworkProxy::NoProxy);
        Daemon daemon;
        QVERIFY(daemon.start());
        const QString url = "http://0.0.0.0:" + QString::number(daemon.port());
        Console console;
        console.connectTo(url);
        QTRY_VERIFY(console.shown("confirm"));
        console.click("cancel");
        QVERIFY(console.text("startupDetail").contains("plain HTTP"));

        console.connectTo(url);
        console.click("confirm");
        giveKey(console);
        QTRY_COMPARE(console.text("serverState"), "Running");
        console.connectTo(url);
        QTRY_VERIFY(console.shown("key"));
    }

    void disablesWhatTheRoleForbids() {
        const Remote remote;
        QVERIFY(
            remote.call("POST", "/urls", {{"long_url", "https://example.org/admins"}}).contains("short_url"));
        const auto [account, key] = remote.addAccount("member");
        Console console;
        signIn(console, remote, key);
        QTRY_COMPARE(console.text("serverState"), "Connected");
        QTRY_COMPARE(console.cells(0).size(), 1);
        console.clickRow(0);
        QVERIFY(isRefused(console, "revoke", "own links"));
        QVERIFY(isRefused(console, "importLinks", "Only an admin"));
        shorten(console);
        QTRY_VERIFY(console.get("revokeButton").isEnabled());
        console.trigger("cache");
        QVERIFY(console.text("refusalDetail").contains("operations reports"));
        console.trigger("team");
        QTRY_COMPARE(console.cells("keys", 0).size(), 1);
        QVERIFY(console.get("makeKeyButton").isEnabled());

        QVERIFY(remote.call("PATCH", account, {{"role", "viewer"}}).contains("id"));
        QTRY_COMPARE(console.text("serverNote"), "Connected as ann (Viewer)");
        QTRY_COMPARE(console.cells("keys", 0).size(), 1);
        QVERIFY(isRefused(console, "makeKey", "A viewer"));
        console.trigger("links");
        QVERIFY(!console.get("long_url").isEnabled());
        console.trigger("traceCode");
        console.press(Qt::Key_A);
        QVERIFY(console.get("traceButton").isEnabled());
        QVERIFY(!console.get("evictButton").isEnabled());
        QVERIFY(console.get("flushButton").toolTip().contains("Only an admin"));

        QVERIFY(remote.call("PATCH", account, {{"disabled", true}}).contains("id"));
        QTRY_VERIFY(console.text("key_error").contains("refused the key"));
    }

    // Last, since the others count on there being no keychain.
    void keepsTheKeyInTheKeychain() {
        const QTemporaryDir home;
        QProcess keyring;
        tieToThisProcess(keyring);
        keyring.start("env", {"HOME=" + home.path(), "XDG_DATA_HOME=" + home.path(),
                              "XDG_RUNTIME_DIR=" + home.path(), "gnome-keyring-daemon", "--foreground",
                              "--unlock", "--components=secrets"});
        const auto stop = qScopeGuard([&] {
            keyring.kill();
            keyring.waitForFinished();
        });
        keyring.write("password");
        keyring.closeWriteChannel();
        QTRY_VERIFY(QDBusConnection::sessionBus()
                        .interface()
                        ->isServiceRegistered("org.freedesktop.secrets")
                        .value());

        const Remote remote;
        Console console;
        signIn(console, remote);
        QTRY_COMPARE(console.text("serverState"), "Running");
        console.connectTo(remote.url());
        QTRY_COMPARE(console.text("serverState"), "Running");

        console.trigger("forgetConnection");
        console.click("confirm");
        console.connectTo(remote.url());
        QTRY_VERIFY(console.shown("key"));
    }
};

QTEST_MAIN(RemoteTest)
#include "RemoteTest.moc"
