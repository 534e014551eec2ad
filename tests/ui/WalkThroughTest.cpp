#include "tests/ui/support/Browser.h"
#include "tests/ui/support/Console.h"
#include "ui/models/LinkTableModel.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QTcpServer>
#include <QTcpSocket>

using namespace waypost;
using namespace waypost::test;
using Links = ui::LinkTableModel;

namespace {

// Somewhere for a link to lead: a web site of one page.
class Site : public QTcpServer {
public:
    Site() {
        connect(this, &QTcpServer::newConnection, this, [this] {
            while (QTcpSocket* visitor = nextPendingConnection())
                connect(visitor, &QTcpSocket::readyRead, this, [this, visitor] { answer(*visitor); });
        });
    }

    int visits = 0;

private:
    void answer(QTcpSocket& visitor) {
        if (!visitor.peek(visitor.bytesAvailable()).contains("\r\n\r\n")) return;
        if (visitor.readAll().startsWith("GET /a/long/path?with=query ")) ++visits;
        visitor.write("HTTP/1.0 200 OK\r\nContent-Type: text/html\r\nCache-Control: no-store\r\n\r\n<h1>You "
                      "have arrived</h1>");
        visitor.disconnectFromHost();
    }
};

} // namespace

class WalkThroughTest : public QObject {
    Q_OBJECT

private slots:
    void aNewcomerShortensVisitsAndRevokes() {
        Site site;
        QVERIFY(site.listen(QHostAddress::LocalHost));
        const Browser browser;
        Console console;
        console.open();
        QVERIFY(console.becomesReady());
        QTRY_COMPARE(console.text("noLinksHeadline"), "No links yet");

        const QAbstractItemModelTester linksTester(console.table().model());
        const QAbstractItemModelTester topLinksTester(
            console.window().findChild<QAbstractItemView*>("topLinks")->model());

        // The paste box has the focus from the start.
        QGuiApplication::clipboard()->setText(
            QString("http://127.0.0.1:%1/a/long/path?with=query").arg(site.serverPort()));
        console.press(Qt::Key_V, Qt::ControlModifier);
        console.press(Qt::Key_Return);
        QTRY_VERIFY(QGuiApplication::clipboard()->text().startsWith(console.url() + u'/'));
        const QString shortUrl = QGuiApplication::clipboard()->text();
        QTRY_COMPARE(console.cells(Links::ClicksColumn), QStringList{"0"});

        QString page = browser.visit(shortUrl);
        QVERIFY2(page.contains("You have arrived"), qUtf8Printable(page));
        QCOMPARE(site.visits, 1);
        QTRY_COMPARE(console.cells(Links::ClicksColumn), QStringList{"1"});
        QTRY_COMPARE(console.text("detailsClicks"), "1");

        console.click("revokeButton");
        QTRY_COMPARE(console.cells(Links::StatusColumn), QStringList{"Revoked"});

        page = browser.visit(shortUrl);
        QVERIFY2(page.contains("This link is no longer available"), qUtf8Printable(page));
        QCOMPARE(site.visits, 1);
        // Chromium doesn't print the status. Nothing else has visited, so the server's one 410 was its.
        QTRY_COMPARE(console.call("GET", "/ops/overview")["totals"]["gone"].toInt(), 1);

        console.click("overviewButton");
        QTRY_COMPARE(console.text("clicks"), "1");
        QTRY_COMPARE(console.text("turnedAway"), "1");
    }
};

QTEST_MAIN(WalkThroughTest)
#include "WalkThroughTest.moc"
