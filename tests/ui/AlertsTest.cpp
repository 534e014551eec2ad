#include "tests/support/Notices.h"
#include "tests/support/Receiver.h"
#include "tests/ui/support/Console.h"

#include <QDBusConnection>

using namespace waypost;
using namespace waypost::test;

// The desktop's end of org.freedesktop.Notifications, on the test's own session bus.
class Desktop : public QObject {
    Q_OBJECT
    Q_CLASSINFO("D-Bus Interface", "org.freedesktop.Notifications")

public:
    Desktop() {
        if (!m_bus.registerObject("/org/freedesktop/Notifications", this,
                                  QDBusConnection::ExportAllSlots | QDBusConnection::ExportAllSignals) ||
            !m_bus.registerService(service))
            qFatal("This test needs a session bus of its own: run it under dbus-run-session");
    }
    ~Desktop() override { m_bus.unregisterService(service); }
    Q_DISABLE_COPY_MOVE(Desktop)

    // A notification's id is its place here, from 1.
    QStringList summaries;
    QStringList bodies;

    // NOLINTBEGIN(readability-identifier-naming): the protocol fixes these names
public slots:
    QStringList GetCapabilities() { return {"actions", "body", "body-markup"}; }
    uint Notify(const QString& /*program*/, uint /*replaces*/, const QString& /*icon*/,
                const QString& summary, const QString& body, const QStringList& /*actions*/,
                const QVariantMap& /*hints*/, int /*timeout*/) {
        summaries << summary;
        bodies << body;
        return static_cast<uint>(summaries.size());
    }

signals:
    void ActionInvoked(uint id, const QString& action);
    // NOLINTEND(readability-identifier-naming)

private:
    static constexpr QLatin1String service{"org.freedesktop.Notifications"};

    QDBusConnection m_bus = QDBusConnection::connectToBus(QDBusConnection::SessionBus, "desktop");
};

class AlertsTest : public QObject {
    Q_OBJECT

    const QString m_dead = "Some notices can't be delivered";
    const QString m_late = "Notices are late";

private slots:
    void anAlertOpensItsPanelAndIsNotifiedOnce() {
        const Desktop desktop;
        Receiver receiver;
        receiver.answer(400);
        Console console;
        console.open({Receiver::allowance, "alerts.outbox_age=1s", "alerts.disk_free=off"});
        QVERIFY(console.becomesReady());
        console.click("overviewButton");
        QVERIFY(!console.shown("alertCount"));

        const QByteArray channel = addWebhook(console, receiver.url(), {"link.created"});
        queueTest(console, channel);
        QTRY_VERIFY(console.text("problem").startsWith(m_dead));
        QTRY_COMPARE(console.text("alertCount"), "1 alert");
        QTRY_COMPARE(desktop.summaries, QStringList{m_dead});
        console.click("problemOffer");
        QTRY_COMPARE(console.cells("notices", 1), QStringList{"Dead"});

        // The answer that brings a second alert holds the first again.
        setPaused(console, channel, true);
        queueTest(console, channel);
        QTRY_COMPARE(console.text("alertCount"), "2 alerts");
        QTRY_COMPARE(desktop.summaries, (QStringList{m_dead, m_late}));

        QCOMPARE(console.call("DELETE", "/webhooks/" + channel.mid(channel.indexOf('-') + 1)).status, 200);
        QTRY_VERIFY(!console.shown("alertCount"));
        queueTest(console, addWebhook(console, receiver.url(), {"link.created"}));
        QTRY_COMPARE(desktop.summaries, (QStringList{m_dead, m_late, m_dead}));
    }

    void aWindowOutOfSightStillNotifies() {
        const Desktop desktop;
        Receiver receiver;
        receiver.answer(400);
        Console console;
        console.open({Receiver::allowance, "alerts.disk_free=off"});
        QVERIFY(console.becomesReady());
        console.window().hide(); // Xvfb has no window manager to minimise it
        queueTest(console, addWebhook(console, receiver.url(), {"link.created"}));
        QTRY_COMPARE(desktop.summaries, QStringList{m_dead});
    }

    void aNotificationHoldsNoMarkupAndAClickOpensItsPanel() {
        Desktop desktop;
        Console console;
        console.open({"alerts.disk_free=900000GB"}, console.dataDir() + "<b>");
        QTRY_COMPARE(desktop.summaries, QStringList{"The disk is nearly full"});
        QVERIFY(desktop.bodies.first().contains("data&lt;b&gt;"));

        // The console knows the click for its own only once the desktop's answer has reached it.
        QTRY_VERIFY((emit desktop.ActionInvoked(1, "default"), console.shown("replication")));
    }
};

QTEST_MAIN(AlertsTest)
#include "AlertsTest.moc"
