#include "tests/ui/support/Fleet.h"
#include "ui/kit/Format.h"
#include "ui/kit/Theme.h"

#include <QComboBox>
#include <QLabel>

using namespace waypost;
using namespace waypost::test;

class ConsoleOutageTest : public QObject {
    Q_OBJECT

private slots:
    void postgresKilledShowsTheOutageAndRecovers() {
        Backends backends;
        Fleet fleet(backends.newInstallation());
        const Console& desk = fleet.desk;
        desk.click("overviewButton");
        desk.choose("scope", "Node rack");
        QTRY_VERIFY(desk.text("subtitle").startsWith("Node rack"));

        backends.primary.kill();
        QTRY_VERIFY(desk.text("problem").startsWith("Database (PostgreSQL) has been failing since"));
        QTRY_VERIFY(desk.text("problem").contains("Only node desk is shown"));
        QTRY_VERIFY(desk.text("backendHealth").endsWith("failing"));
        QCOMPARE(desk.get<QComboBox>("scope").currentText(), "Node desk");

        desk.click("problemOffer");
        QTRY_VERIFY(desk.get("topology").accessibleDescription().contains("Primary: Failing"));
        QVERIFY(desk.get("topology").accessibleDescription().contains("Other nodes: Unknown"));
        QCOMPARE(desk.cells("nodes", 3), QStringList{ui::Format::unknown()});

        desk.click("outboxButton");
        QTRY_COMPARE(desk.text("noticesEmptyHeadline"), "The notices can't be listed");
        QCOMPARE(desk.text("waiting"), ui::Format::unknown());
        desk.click("teamButton");
        QTRY_COMPARE(desk.text("accountsEmptyHeadline"), "The accounts can't be listed");
        desk.click("auditButton");
        QTRY_COMPARE(desk.text("trailEmptyHeadline"), "The trail can't be read");

        desk.click("cacheButton");
        QTRY_COMPARE(desk.text("primaryBreaker"), "Breaker open");
        desk.paste("traceCode", "any");
        desk.click("evictButton");
        QTRY_VERIFY(desk.text("toast").contains(backends.primary.name()));
        for (const QLabel* label : desk.window().findChildren<QLabel*>())
            QVERIFY(!label->text().contains("s3cret"));

        backends.primary.start();
        QTRY_COMPARE(desk.text("primaryBreaker"), "Breaker closed");
        desk.click("overviewButton");
        QTRY_VERIFY(desk.text("subtitle").startsWith("Node rack"));
        QTRY_VERIFY(!desk.shown("problem"));
        QTRY_VERIFY(desk.text("backendHealth").endsWith("healthy"));
    }

    void redisKilledDegradesTheLimiterAndRecovers() {
        Backends backends;
        Fleet fleet(backends.newInstallation());
        const Console& desk = fleet.desk;
        desk.click("overviewButton");
        backends.redis.kill();
        QCOMPARE(desk.visit("unknown").status, 404);
        QTRY_VERIFY(desk.text("problem").startsWith("Redis has been failing since"));

        desk.click("problemOffer");
        QTRY_COMPARE(desk.text("redisBreaker"), "Breaker open");
        QCOMPARE(desk.text("redisMemory"), ui::Format::unknown());
        desk.click("limiterButton");
        QTRY_COMPARE(desk.text("limiterMode"), "Degraded");
        QVERIFY(desk.text("problem").contains("Each node counts alone"));

        backends.redis.start();
        QTRY_COMPARE(desk.text("limiterMode"), "Counted in Redis");
        QVERIFY(!desk.shown("problem"));
    }

    void theWindowStaysAliveWhileASilentDatabaseFailsTheStart() {
        Postgres database;
        const QString url = database.url(database.newDatabase());
        database.freeze();
        Console console;
        console.open({"database.url=" + url, "node.drain_time=0s"});
        const ui::ColorScheme before = ui::currentScheme();
        console.press(Qt::Key_L, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(ui::currentScheme() != before);

        QTRY_COMPARE(console.text("startupHeadline"), "The server could not open its database");
        QVERIFY(console.text("startupDetail").contains(database.name()));
        QVERIFY(!console.text("startupDetail").contains("s3cret"));
        database.thaw();
        console.click("startupAction");
        QVERIFY(console.becomesReady());
    }
};

QTEST_MAIN(ConsoleOutageTest)
#include "ConsoleOutageTest.moc"
