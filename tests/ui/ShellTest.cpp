#include "tests/support/Daemon.h"
#include "tests/support/TestServer.h"
#include "tests/ui/support/Console.h"
#include "ui/kit/Theme.h"
#include "ui/models/LinkTableModel.h"

#include <QApplication>
#include <QProcess>
#include <QSignalSpy>
#include <QTcpServer>

using namespace waypost;
using namespace waypost::test;
using Links = ui::LinkTableModel;

class ShellTest : public QObject {
    Q_OBJECT

private slots:
    void offersToRetryWhenThePortIsInUse() {
        QTcpServer squatter;
        QVERIFY(squatter.listen(QHostAddress::LocalHost));
        const QString port = QString::number(squatter.serverPort());
        Console console;
        console.open({"listen=127.0.0.1:" + port});
        QTRY_COMPARE(console.text("serverState"), "Not running");
        QVERIFY(console.text("startupDetail").contains(port));

        squatter.close();
        console.press(Qt::Key_Return);
        QVERIFY(console.becomesReady());
        QCOMPARE(console.text("baseUrl"), "http://127.0.0.1:" + port);
        QCOMPARE(console.text("backendHealth"), "Database (SQLite) healthy");
    }

    void namesABadSettingAndClosesWithoutAsking() {
        Console console;
        console.open({"cache.ttl=soon"});
        QTRY_VERIFY(console.text("startupDetail").contains("cache.ttl"));
        console.window().close();
        QTRY_VERIFY(!console.window().isVisible());
    }

    void offersToRetryWhenTheFolderIsLockedByAServerItCannotReach() {
        TestServer server;
        QVERIFY(QFile::remove(server.dataDir() + "/local.json"));
        Console console;
        console.open({}, server.dataDir());
        QTRY_VERIFY(console.text("startupDetail").contains(server.dataDir()));

        server.stop();
        console.click("startupAction");
        QVERIFY(console.becomesReady());
    }

    void attachesToARunningServerAndLeavesItRunning() {
        TestServer server;
        addLinks(server, "theirs", 1);
        Console console;
        console.open({}, server.dataDir());
        QVERIFY(console.becomesReady());
        QVERIFY(console.text("serverNote").startsWith("Attached"));
        QTRY_COMPARE(console.cells(Links::CodeColumn), QStringList{"/theirs0"});

        console.window().close();
        QTRY_VERIFY(!console.window().isVisible());
        QCOMPARE(server.visit("theirs0").status, 302);
    }

    void marksFiguresStaleWhenTheServerGoesAndTakesOver() {
        TestServer server;
        addLinks(server, "kept", 1);
        Console console;
        console.open({}, server.dataDir());
        QVERIFY(console.becomesReady());
        console.click("overviewButton");
        QVERIFY(console.get("rate").isEnabled());

        server.stop();
        QTRY_COMPARE(console.text("serverState"), "Not answering");
        QCOMPARE(console.text("backendHealth"), "Health unknown");
        QVERIFY(!console.get("rate").isEnabled());

        console.click("serverTroubleOffer");
        QVERIFY(console.becomesReady());
        QCOMPARE(console.text("serverNote"), "");
        QCOMPARE(console.visit("kept0").status, 302);
    }

    void asksBeforeStoppingTheLinks() {
        Console console;
        console.open();
        QVERIFY(console.becomesReady());
        const QSignalSpy finished(&console.window(), &ui::MainWindow::finished);
        addLinks(console, "l", 1);
        console.window().close();
        console.click("cancel");
        QVERIFY(console.window().isVisible());
        QCOMPARE(clickLink(console, "l0").status, 302);

        console.press(Qt::Key_Q, Qt::ControlModifier);
        console.click("confirm");
        QTRY_COMPARE(finished.size(), 1);
        QVERIFY(!console.window().isVisible());

        console.open();
        QVERIFY(console.becomesReady());
        QCOMPARE(console.clicks("l0"), 1);
    }

    void theProgramDrainsOnSigtermWithoutAsking() {
        Console console;
        const QTemporaryDir home;
        auto environment = QProcessEnvironment::systemEnvironment();
        environment.insert("XDG_CONFIG_HOME", home.path());
        QProcess program;
        program.setProcessEnvironment(environment);
        tieToThisProcess(program);
        program.start(programPath("waypost"), {"--data-dir", console.dataDir(), "--listen", "127.0.0.1:0"});
        QTRY_VERIFY(api::LocalAccess::read(console.dataDir()));

        // A second console attaches, and so finds the program's port.
        console.open();
        QVERIFY(console.becomesReady());
        console.paste("long_url", "example.org");
        console.paste("custom_alias", "last");
        console.press(Qt::Key_Return);
        QTRY_COMPARE(console.text("detailsCode"), "/last");
        QCOMPARE(clickLink(console, "last").status, 302);

        program.terminate();
        QVERIFY(program.waitForFinished());
        QCOMPARE(program.exitStatus(), QProcess::NormalExit);
        QCOMPARE(program.exitCode(), 0);
        console.open();
        QVERIFY(console.becomesReady());
        QTRY_COMPARE(console.cells(Links::ClicksColumn), QStringList{"1"});
    }

    void remembersTheThemeAndThePanel() {
        Console console;
        console.open();
        QVERIFY(console.becomesReady());
        const ui::ColorScheme system = ui::currentScheme();
        console.press(Qt::Key_L, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(ui::currentScheme() != system);
        console.press(Qt::Key_1, Qt::ControlModifier);

        ui::applyTheme(system);
        console.open();
        QVERIFY(console.becomesReady());
        QVERIFY(ui::currentScheme() != system);
        QVERIFY(console.shown("overview"));
    }

    void tabReachesEveryPartOfTheLinksPanel() {
        Console console;
        console.open();
        QVERIFY(console.becomesReady());
        addLinks(console, "l", 1);
        QTRY_COMPARE(console.cells(Links::CodeColumn).size(), 1);
        console.clickRow(0);
        console.press(Qt::Key_N, Qt::ControlModifier);

        const QStringList expected{
            "custom_alias", "expiryChoice", "moreOptions",         "shorten",     "search",
            "filter",       "linkTable",    "copyButton",          "openButton",  "qrButton",
            "editButton",   "tagButton",    "linkAnalyticsButton", "revokeButton"};
        QStringList reached;
        while (reached.size() < expected.size()) {
            console.press(Qt::Key_Tab);
            reached << QApplication::focusWidget()->objectName();
        }
        QCOMPARE(reached, expected);
    }
};

QTEST_MAIN(ShellTest)
#include "ShellTest.moc"
