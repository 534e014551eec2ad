#include "tests/support/Notices.h"
#include "tests/ui/support/Console.h"

using namespace waypost;
using namespace waypost::test;

class AuditPanelTest : public QObject {
    Q_OBJECT

    [[nodiscard]] Console& desk() const { return *m_console; }
    [[nodiscard]] QStringList actions() const { return desk().cells("trail", 0); }

    std::unique_ptr<Console> m_console;

private slots:
    void init() {
        m_console = std::make_unique<Console>();
        desk().open();
        QVERIFY(desk().becomesReady());
    }

    void cleanup() { m_console.reset(); }

    void searchesTheTrailAndShowsBeforeAndAfter() {
        const Colleague sales = addColleague(desk(), "sales");
        const QJsonObject link{
            {"long_url", "https://example.org/"}, {"custom_alias", "offer"}, {"title", "Spring"}};
        QCOMPARE(desk().call("POST", "/urls", link, sales.key).status, 201);
        QCOMPARE(desk().call("PATCH", "/urls/offer", {{"title", "<i>Autumn</i>"}}).status, 200);
        desk().click("auditButton");
        QTRY_COMPARE(actions().mid(0, 4),
                     (QStringList{"Link edited", "Link created", "Key made", "Account added"}));
        QCOMPARE(desk().cells("trail", 2).mid(0, 2), (QStringList{"admin", "sales"}));

        desk().clickRow("trail", 1);
        desk().press(Qt::Key_F, Qt::ControlModifier);
        QVERIFY(desk().get("auditSearch").hasFocus());
        desk().paste("auditSearch", "autumn");
        QTRY_COMPARE(actions(), QStringList{"Link edited"});
        desk().press(Qt::Key_Down);
        QTRY_COMPARE(desk().text("titleBefore"), "Spring");
        QCOMPARE(desk().text("titleAfter"), "<i>Autumn</i>");

        desk().choose("auditFamily", "Accounts");
        QTRY_COMPARE(desk().text("trailEmptyHeadline"), "No entries match");
        desk().paste("auditSearch", "sales");
        QTRY_COMPARE(actions(), QStringList{"Account added"});
    }

    void putsNewEntriesOnTopAndLoadsOlderOnes() {
        addLinks(desk(), "l", 120);
        desk().click("auditButton");
        desk().choose("auditFamily", "Links");
        QTRY_COMPARE(desk().text("trailNote"), "Entries: 100+");
        desk().clickRow("trail", 0);
        QCOMPARE(desk().call("DELETE", "/urls/l0").status, 200);
        QTRY_COMPARE(actions().first(), "Link revoked");
        QCOMPARE(desk().table("trail").currentIndex().row(), 1);

        desk().table("trail").scrollToBottom();
        QTRY_COMPARE(desk().text("trailNote"), "Entries: 121");
    }
};

QTEST_MAIN(AuditPanelTest)
#include "AuditPanelTest.moc"
