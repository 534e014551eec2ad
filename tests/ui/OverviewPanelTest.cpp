#include "tests/support/TestServer.h"
#include "tests/ui/support/Console.h"
#include "ui/kit/Format.h"
#include "ui/models/LinkTableModel.h"

#include <QListView>

using namespace waypost;
using namespace waypost::test;
using Links = ui::LinkTableModel;

class OverviewPanelTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Console> m_console;

private slots:
    void init() {
        m_console = std::make_unique<Console>();
        m_console->open();
        QVERIFY(m_console->becomesReady());
        m_console->click("overviewButton");
        QTRY_COMPARE(m_console->text("clicks"), "0");
    }

    void cleanup() { m_console.reset(); }

    void showsWhatWasNotMeasuredAsUnknown() {
        QCOMPARE(m_console->text("latency"), ui::Format::unknown());
        QCOMPARE(m_console->text("hitRate"), ui::Format::unknown());
        m_console->click("noClicksAction");
        QTRY_VERIFY(m_console->shown("long_url"));
    }

    void showsTrafficAndLeadsToTheTopLink() {
        addLinks(*m_console, "l", 3);
        for (const char* code : {"l1", "l1", "l1", "l0", "unknown"}) clickLink(*m_console, code);
        QTRY_COMPARE(m_console->text("clicks"), "4");
        QTRY_COMPARE(m_console->text("turnedAway"), "1");
        QVERIFY(m_console->text("latency").endsWith(u's'));
        QVERIFY(m_console->text("hitRate").endsWith(u'%'));

        const auto& top = m_console->get<QListView>("topLinks");
        QTRY_COMPARE(top.model()->rowCount(), 2);
        QTest::mouseClick(top.viewport(), Qt::LeftButton, {},
                          top.visualRect(top.model()->index(0, 0)).center());
        QTRY_COMPARE(m_console->text("detailsCode"), "/l1");
    }

    void followsTheChosenSpanButClaimsNothingBeforeTheStart() {
        TestServer server;
        server.clock().advance(std::chrono::minutes(10));
        m_console->open({}, server.dataDir());
        QVERIFY(m_console->becomesReady());
        const auto note = [this] { return m_console->text("clicksNote"); };
        QTRY_COMPARE(note(), "in the last 5 minutes");
        m_console->click("span0");
        QTRY_COMPARE(note(), "in the last minute");
        m_console->click("span3");
        QTRY_COMPARE(note(), "since the start");
    }

    void aHiddenPanelDoesNotPoll() {
        addLinks(*m_console, "l", 1);
        // Each round takes a poll of the Overview, and Links polls as often when it is in view.
        for (const QString& clicks : QStringList{"1", "2", "3"}) {
            clickLink(*m_console, "l0");
            QTRY_COMPARE(m_console->text("clicks"), clicks);
        }
        QCOMPARE(m_console->cells(Links::ClicksColumn), QStringList());
        m_console->click("linksButton");
        QTRY_COMPARE(m_console->cells(Links::ClicksColumn), QStringList{"3"});
    }
};

QTEST_MAIN(OverviewPanelTest)
#include "OverviewPanelTest.moc"
