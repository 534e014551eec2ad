#include "tests/support/Answers.h"
#include "tests/support/Certificate.h"
#include "tests/support/Daemon.h"
#include "tests/support/Fixtures.h"
#include "tests/support/TestServer.h"

#include <QSslConfiguration>
#include <QSslSocket>
#include <QTest>

using namespace waypost::test;

namespace {

constexpr int patience = 30'000;

// Trusts only the certificate that is in the file now.
std::unique_ptr<QSslSocket> connectTo(const Api& server, const Certificate& certificate) {
    auto socket = std::make_unique<QSslSocket>();
    QSslConfiguration configuration = socket->sslConfiguration();
    configuration.setCaCertificates(QSslCertificate::fromData(readFile(certificate.file())));
    socket->setSslConfiguration(configuration);
    socket->connectToHostEncrypted("127.0.0.1", server.port());
    socket->waitForEncrypted(patience);
    return socket;
}

// All that comes until the server closes.
QByteArray lastExchange(QSslSocket& socket, const QByteArray& requests) {
    socket.write(requests);
    QByteArray received;
    while (socket.waitForReadyRead(patience)) received += socket.readAll();
    return received + socket.readAll();
}

QByteArray closing(const QByteArray& path) {
    return requestBytes("GET", path, {{"Connection", "close"}});
}

} // namespace

class TlsTest : public QObject {
    Q_OBJECT

private slots:
    void curlCreatesAndVisits() {
        const Certificate certificate;
        const TestServer server(certificate.settings());
        const QString base = "https://127.0.0.1:" + QString::number(server.port());
        const QStringList curl{"-sSi", "--noproxy", "*", "--cacert", certificate.file()};
        // Large enough for many records, and sent only after 100 Continue.
        const QByteArray body = QByteArray(R"({"long_url": "https:\/\/example.org", "custom_alias": "a"})")
                                    .leftJustified(500'000);
        const ToolRun made =
            runTool("curl",
                    curl + QStringList{"--json", "@-", "-H", "Expect: 100-continue", "--oauth2-bearer",
                                       QString::fromLatin1(Api::adminKey), base + "/api/v1/urls"},
                    body);
        QVERIFY2(made.output.contains("100 Continue") && made.output.contains('"' + base.toUtf8() + "/a\""),
                 made.output.constData());
        QVERIFY(runTool("curl", curl + QStringList{base + "/a"})
                    .output.contains("Location: https://example.org\r\n"));
    }

    void pipelinedLargeAnswersArriveWhole() {
        const Certificate certificate;
        const TestServer server(certificate.settings());
        const QByteArray file = readFile(sourcePath("resources/openapi.json"));
        const QByteArray requests =
            requestBytes("GET", "/api/v1/openapi.json").repeated(99) + closing("/api/v1/openapi.json");
        QCOMPARE(lastExchange(*connectTo(server, certificate), requests).count(file), 100);
    }

    void plainHttpIsToldWhatIsWrong() {
        const Certificate certificate;
        const TestServer server(certificate.settings());
        QCOMPARE(outcome(server.visit("healthz")), "400 https_required");
        HttpConnection noise(server.port());
        noise.send(QByteArray(200, '\1'));
        QCOMPARE(noise.receive().status, 0);
        QVERIFY(lastExchange(*connectTo(server, certificate), closing("/healthz")).endsWith("ok\n"));
    }

    void aRenewalDropsNoConnection() {
        const Certificate certificate;
        const TestServer server(certificate.settings());
        const auto old = connectTo(server, certificate);

        writeFile(certificate.keyFile(), "half written");
        QTRY_VERIFY_WITH_TIMEOUT(server.log().contains("tls.not_reloaded"), patience);
        QVERIFY(connectTo(server, certificate)->isEncrypted());

        certificate.renew();
        QTRY_VERIFY_WITH_TIMEOUT(connectTo(server, certificate)->isEncrypted(), patience);
        QVERIFY(lastExchange(*old, closing("/healthz")).endsWith("ok\n"));
    }

    void aBadPairIsNamed() {
        const Certificate certificate;
        const Certificate other;
        const QList<std::pair<QStringList, QByteArray>> cases{
            {{"tls.cert=" + certificate.file()}, "tls.cert and tls.key"},
            {{"tls.cert=/no/such.pem", "tls.key=" + certificate.keyFile()}, "Can't read tls.cert"},
            {{"tls.cert=" + certificate.keyFile(), "tls.key=" + certificate.file()}, "no usable certificate"},
            {{"tls.cert=" + certificate.file(), "tls.key=" + other.keyFile()}, "not that certificate's key"}};
        for (const auto& [settings, complaint] : cases) {
            Daemon daemon(settings);
            QVERIFY(!daemon.start());
            QVERIFY2(daemon.output().contains(complaint), daemon.output().constData());
        }
    }
};

QTEST_GUILESS_MAIN(TlsTest)
#include "TlsTest.moc"
