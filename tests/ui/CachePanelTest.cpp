#include "tests/ui/support/Fleet.h"
#include "ui/kit/Format.h"

#include <QApplication>

using namespace waypost;
using namespace waypost::test;

class CachePanelTest : public QObject {
    Q_OBJECT

    enum TraceColumn : std::uint8_t { Tier, Holds, Ttl, Visit };

    [[nodiscard]] Console& desk() const { return m_fleet->desk; }
    [[nodiscard]] QStringList traceAgain() const {
        desk().click("traceButton");
        return QTest::qWaitFor([&] { return desk().text("traceNote").startsWith(u'/'); }, patienceMs)
                   ? desk().cells("trace", Holds)
                   : QStringList();
    }

    // Caches /l0 on both nodes and in Redis.
    bool warms() {
        addLinks(desk(), "l", 1);
        desk().paste("traceCode", "l0");
        return QTest::qWaitFor(
            [&] {
                desk().visit("l0");
                m_fleet->rack.visit("l0");
                return traceAgain() == QStringList(5, m_held);
            },
            patienceMs);
    }

    const QString m_held = "Active, v1";
    Backends m_backends;
    std::unique_ptr<Fleet> m_fleet;

private slots:
    void init() {
        m_fleet = std::make_unique<Fleet>(m_backends.newInstallation());
        desk().click("cacheButton");
    }

    void cleanup() { m_fleet.reset(); }

    void showsTheFleetOrOneNode() {
        QTRY_COMPARE(desk().text("localNegative"), "0");
        QCOMPARE(desk().text("localFigure"), ui::Format::unknown());
        QCOMPARE(desk().text("redisPolicy"), "noeviction");
        for (int visit = 0; visit < 4; ++visit) QCOMPARE(m_fleet->rack.visit("unknown").status, 404);
        QTRY_COMPARE(desk().text("localFigure"), "75%");
        QTRY_COMPARE(desk().text("localNegative"), "3");

        desk().choose("scope", "Node desk");
        QTRY_COMPARE(desk().text("localNegative"), "0");
        desk().choose("scope", "Node rack");
        QTRY_COMPARE(desk().text("localNegative"), "3");

        QCOMPARE(m_fleet->rack.stop(), 0);
        QTRY_COMPARE(desk().text("toast"), "Node rack has left, so this is the whole fleet.");
        QTRY_VERIFY(!desk().shown("scope"));
    }

    void tracesAndEvicts() {
        QVERIFY(warms());
        QCOMPARE(desk().cells("trace", Tier), (QStringList{"Local", "Local", "Redis", "Replica", "Primary"}));
        QVERIFY(desk().cells("trace", Ttl).first().endsWith("min"));

        desk().click("evictButton");
        QTRY_VERIFY(desk().text("toast").startsWith("Evicted /l0. Confirmed on 2 of 2 nodes in "));
        QTRY_COMPARE(desk().cells("trace", Holds).first(2), QStringList(2, "Nothing"));
        QVERIFY(desk().cells("trace", Visit).at(2) != "Can use it");
        QCOMPARE(desk().visit("l0").status, 302);
    }

    void tracesAPastedUrlOrTheSelectedLink() {
        addLinks(desk(), "l", 2);
        desk().press(Qt::Key_T, Qt::ControlModifier);
        QTest::keyClicks(QApplication::focusWidget(), desk().url() + "/l0?from=chat");
        desk().press(Qt::Key_Return);
        QTRY_VERIFY(desk().text("traceNote").startsWith("/l0 "));

        desk().click("linksButton");
        QTRY_COMPARE(desk().cells(0).size(), 2);
        desk().clickRow(0);
        desk().press(Qt::Key_T, Qt::ControlModifier | Qt::ShiftModifier);
        QTRY_VERIFY(desk().text("traceNote").startsWith("/l1 "));
    }

    void flushesOneNodeOrEverything() {
        QVERIFY(warms());
        QTRY_VERIFY(desk().shown("scope"));
        desk().click("flushButton");
        desk().choose("flushReach", "Only the local cache of node rack");
        desk().click("confirm");
        QTRY_VERIFY(desk().text("toast").startsWith("Flushed. Confirmed"));
        QCOMPARE(traceAgain().first(3), (QStringList{m_held, "Nothing", m_held}));

        desk().click("flushButton");
        desk().click("confirm");
        QTRY_COMPARE(traceAgain().first(), "Nothing");
        QVERIFY(desk().cells("trace", Visit).at(2) != "Can use it");
    }

    void saysWhichTiersAWorkstationLacks() {
        desk().open();
        QVERIFY(desk().becomesReady());
        QTRY_VERIFY(desk().text("redisAbsence").contains("redis.url"));
        QVERIFY(desk().text("replicaAbsence").contains("database.replicas"));
        QVERIFY(!desk().shown("scope"));
    }
};

QTEST_MAIN(CachePanelTest)
#include "CachePanelTest.moc"
