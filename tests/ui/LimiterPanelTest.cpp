#include "tests/ui/support/Fleet.h"

using namespace waypost;
using namespace waypost::test;

class LimiterPanelTest : public QObject {
    Q_OBJECT

    [[nodiscard]] Console& desk() const { return m_fleet->desk; }
    [[nodiscard]] int createOnRack() const {
        return m_fleet->rack.call("POST", "/urls", {{"long_url", "https://example.org/"}}).status;
    }

    Backends m_backends;
    std::unique_ptr<Fleet> m_fleet;

private slots:
    void init() {
        m_fleet = std::make_unique<Fleet>(m_backends.newInstallation() +
                                          QStringList{"limits.create=2/1h", "limits.miss=100/24h"});
    }

    void cleanup() { m_fleet.reset(); }

    void explainsARefusalAndResetsTheBucket() {
        QCOMPARE(createOnRack(), 201);
        QCOMPARE(createOnRack(), 201);
        desk().paste("long_url", "example.org/third");
        desk().press(Qt::Key_Return);
        QTRY_VERIFY(desk().text("toast").startsWith("Not created: the limiter refused it."));
        QVERIFY(desk().text("toast").contains("Try again in"));
        QCOMPARE(desk().text("long_url"), "example.org/third");

        desk().click("toastOffer");
        QTRY_COMPARE(desk().text("createRefused"), "1");
        QTRY_COMPARE(desk().text("createAllowed"), "2");
        QCOMPARE(desk().text("createLimit"), "2 in 1 h per account");
        QCOMPARE(desk().text("limiterMode"), "Counted in Redis");
        QCOMPARE(desk().cells("buckets", 1), QStringList{"0 of 2"});
        QVERIFY(desk().cells("buckets", 2).first().startsWith("Held for"));

        QVERIFY(!desk().get("resetBucketButton").isEnabled());
        desk().clickRow("buckets", 0);
        desk().click("resetBucketButton");
        QTRY_COMPARE(desk().text("bucketsEmptyHeadline"), "Nobody is held back");
        QCOMPARE(createOnRack(), 201);
    }

    void blocksACallerOnEveryNodeAndLetsItBackIn() {
        const QByteArray code = desk().shorten("https://example.org/");
        QCOMPARE(desk().visit("unknown").status, 404);
        desk().click("limiterButton");
        QTRY_VERIFY(desk().cells("buckets", 0).contains("127.0.0.1"));
        desk().clickRow("buckets", desk().cells("buckets", 0).indexOf("127.0.0.1"));
        desk().click("blockButton");
        QCOMPARE(desk().text("key"), "127.0.0.1");
        desk().click("save");
        QTRY_VERIFY(desk().text("toast").startsWith("Blocked 127.0.0.1. Confirmed on 2 of 2 nodes"));
        QCOMPARE(m_fleet->rack.visit(code).status, 429);
        QTRY_COMPARE(desk().cells("rules", 1), QStringList{"Blocked"});

        desk().click("overviewButton");
        QTRY_COMPARE(desk().text("turnedAway"), "2");
        desk().get("trafficGraph").setFocus(Qt::TabFocusReason);
        desk().press(Qt::Key_End);
        QVERIFY(desk().get("trafficGraph").accessibleDescription().contains("429 Limited"));

        desk().click("limiterButton");
        desk().clickRow("rules", 0);
        desk().click("removeRuleButton");
        QTRY_VERIFY(desk().text("toast").startsWith("Removed the rule for 127.0.0.1."));
        QCOMPARE(m_fleet->rack.visit(code).status, 302);
    }

    void exemptsATypedCallerAndRefusesNonsense() {
        desk().click("limiterButton");
        desk().click("addRuleButton");
        desk().paste("key", "the office");
        desk().press(Qt::Key_Return);
        QTRY_VERIFY(desk().text("key_error").contains("is not a caller"));

        desk().paste("key", "account:1");
        desk().choose("action", "Exempt: no limit applies to it");
        desk().choose("duration", "Until it is removed");
        desk().click("save");
        QTRY_VERIFY(desk().text("toast").startsWith("Exempted account:1."));
        QTRY_COMPARE(desk().cells("rules", 1), QStringList{"Exempt"});
        for (int link = 0; link < 3; ++link) QCOMPARE(createOnRack(), 201);
    }
};

QTEST_MAIN(LimiterPanelTest)
#include "LimiterPanelTest.moc"
