#include "tests/ui/support/Fleet.h"

#include <csignal>

using namespace waypost;
using namespace waypost::test;

class ReplicationPanelTest : public QObject {
    Q_OBJECT

    static constexpr int stateColumn = 1;
    static constexpr int replayColumn = 4;

    [[nodiscard]] Console& desk() const { return m_fleet->desk; }
    [[nodiscard]] QString replicaState() const { return desk().cells("replicas", stateColumn).value(0); }
    [[nodiscard]] QStringList nodeStates() const { return desk().cells("nodes", stateColumn); }

    Backends m_backends;
    std::unique_ptr<Fleet> m_fleet;

private slots:
    void init() {
        m_fleet = std::make_unique<Fleet>(m_backends.newInstallation());
        desk().click("replicationButton");
        QTRY_COMPARE(replicaState(), "In use");
        QTRY_COMPARE(nodeStates(), QStringList(2, "Serving"));
        QCOMPARE(desk().cells("nodes", 0), (QStringList{"desk", "rack"}));
    }

    void cleanup() { m_fleet.reset(); }

    void showsAPausedReplicaFallBehindAndCatchUp() {
        m_backends.replica.sql("SELECT pg_wal_replay_pause()");
        const auto resume = qScopeGuard([this] { m_backends.replica.sql("SELECT pg_wal_replay_resume()"); });
        addLinks(desk(), "l", 10);
        QTRY_COMPARE(replicaState(), "Lagging");
        QVERIFY(desk().cells("replicas", replayColumn).first().endsWith(" s"));
        QVERIFY(desk().text("problem").contains(m_backends.replica.name()));
        QVERIFY(desk().get("topology").accessibleDescription().contains("Replica: Lagging"));

        m_backends.replica.sql("SELECT pg_wal_replay_resume()");
        QTRY_COMPARE(replicaState(), "In use");
        QVERIFY(!desk().shown("problem"));
    }

    void takesAReplicaOutOnEveryNodeAndPutsItBack() {
        desk().clickRow("replicas", 0);
        QVERIFY(!desk().get("putBackButton").isEnabled());
        desk().click("takeOutButton");
        QTRY_VERIFY(desk().text("toast").contains("out. Confirmed on 2 of 2 nodes"));
        QCOMPARE(m_fleet->rack.call("GET", "/ops/replication")["replicas"][0]["state"].toString(),
                 "taken_out");
        QTRY_COMPARE(replicaState(), "Taken out");

        desk().click("putBackButton");
        QTRY_COMPARE(replicaState(), "In use");
    }

    void drainsANodeAndResumesIt() {
        desk().clickRow("nodes", 1);
        QVERIFY(!desk().get("forgetButton").isEnabled());
        desk().click("drainButton");
        desk().click("confirm");
        QTRY_COMPARE(nodeStates(), (QStringList{"Serving", "Drained"}));
        QCOMPARE(m_fleet->rack.visit("readyz").status, 503);

        desk().click("resumeButton");
        QTRY_COMPARE(nodeStates(), QStringList(2, "Serving"));
        QCOMPARE(m_fleet->rack.visit("readyz").status, 200);
    }

    void saysHowFarEachChangeToALinkHasGot() {
        addLinks(desk(), "l", 2);
        desk().click("linksButton");
        QTRY_COMPARE(desk().cells(0).size(), 2);
        desk().clickRow(0);
        desk().click("editButton");
        desk().paste("title", "Sale");
        desk().click("save");
        QTRY_VERIFY(desk().text("toast").startsWith("Saved /l1. Confirmed on 2 of 2 nodes in "));
        desk().clickRow(1, Qt::ShiftModifier);
        desk().click("revokeButton");
        QTRY_VERIFY(desk().text("toast").startsWith("Revoked 2 links. Confirmed on 2 of 2 nodes in "));
        QCOMPARE(m_fleet->rack.visit("l0").status, 410);

        m_fleet->rack.signal(SIGSTOP);
        desk().click("toastOffer");
        QTRY_COMPARE(desk().text("toast"),
                     "Restored 2 links. Confirmed on 1 of 2 nodes, but not yet on rack.");
        desk().click("replicationButton");
        QTRY_VERIFY(desk().text("confirmedChanges").contains("and 1 not")); // both links went in one request
        QVERIFY(desk().text("confirmMedian").endsWith(u's'));
    }

    void leadsFromTheAlertToForgettingADeadNode() {
        m_fleet->rack.kill();
        desk().click("overviewButton");
        QTRY_VERIFY(desk().text("problem").contains("rack is silent"));
        desk().click("problemOffer");
        QTRY_COMPARE(nodeStates(), (QStringList{"Serving", "Silent"}));
        desk().clickRow("nodes", 1);
        desk().click("forgetButton");
        desk().click("confirm");
        QTRY_COMPARE(desk().cells("nodes", 0), QStringList{"desk"});
        QVERIFY(!desk().get("drainButton").isEnabled()); // the selection did not pass to the other node
    }

    void saysThatSqliteIsOneFile() {
        desk().open();
        QVERIFY(desk().becomesReady());
        QTRY_COMPARE(desk().text("noReplicaHeadline"), "One file, and no replica");
        QVERIFY(desk().text("noReplicaDetail").contains("database.replicas"));
        QVERIFY(!desk().shown("replicas"));
        QCOMPARE(nodeStates(), QStringList{"Serving"});
    }

    void backsUpSqliteAndSaysWhyItCouldNot() {
        QVERIFY(!desk().shown("backupAge"));
        desk().open({"backup.interval=off"});
        QVERIFY(desk().becomesReady());
        QTRY_COMPARE(desk().text("backupAge"), "No backup yet");
        QCOMPARE(desk().text("backupFacts"), "None is scheduled");

        QFile obstacle(desk().dataDir() + "/backups");
        QVERIFY(obstacle.open(QIODevice::WriteOnly));
        desk().click("backUpButton");
        QTRY_VERIFY(desk().text("problem").startsWith("The latest backup failed."));

        QVERIFY(obstacle.remove());
        QTRY_VERIFY(desk().get("backUpButton").isEnabled());
        desk().click("backUpButton");
        QTRY_VERIFY(desk().text("backupAge").endsWith(" s ago"));
        const QStringList files = QDir(desk().dataDir() + "/backups").entryList(QDir::Files);
        QCOMPARE(files.size(), 1);
        QTRY_VERIFY(desk().text("toast").contains(files.first()));
        QTRY_VERIFY(!desk().shown("problem"));
    }
};

QTEST_MAIN(ReplicationPanelTest)
#include "ReplicationPanelTest.moc"
