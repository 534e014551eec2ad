#include "ui/shell/AlertNotifier.h"

#include "ui/models/AlertText.h"
#include "ui/shell/ServerWatch.h"

#include <QDBusConnection>
#include <QDBusPendingReply>

namespace waypost::ui {
namespace {

using namespace std::chrono_literals;

constexpr QLatin1String service{"org.freedesktop.Notifications"};
constexpr QLatin1String path{"/org/freedesktop/Notifications"};

// A desktop without notifications never answers, and Overview still shows the alert.
template <class Answer, class Done>
void callDesktop(const QString& method, const QVariantList& arguments, QObject* owner, Done done) {
    const QDBusConnection bus = QDBusConnection::sessionBus();
    if (!bus.isConnected()) return;
    QDBusMessage call = QDBusMessage::createMethodCall(service, path, service, method);
    call.setArguments(arguments);
    auto* watcher = new QDBusPendingCallWatcher(bus.asyncCall(call), owner);
    QObject::connect(watcher, &QDBusPendingCallWatcher::finished, owner, [watcher, done = std::move(done)] {
        watcher->deleteLater();
        if (const QDBusPendingReply<Answer> reply = *watcher; reply.isValid()) done(reply.value());
    });
}

} // namespace

AlertNotifier::AlertNotifier(Client& client, const ServerWatch& watch, QObject* parent) : QObject(parent) {
    connect(&watch, &ServerWatch::changed, this, [this, &watch] {
        m_unwatched.start();
        if (!watch.trouble() && watch.lastAnswer()) take(watch.lastAnswer()->alerts);
    });
    // The watch rests while the window is minimised, which is when a notification matters most.
    m_unwatched.setSingleShot(true);
    m_unwatched.start(5s);
    connect(&m_unwatched, &QTimer::timeout, this, [this, &client] {
        client.overview({5s}, this, [this](const Result<api::Overview>& overview) {
            if (m_unwatched.isActive()) return; // the watch is back, with a newer answer
            m_unwatched.start();
            if (overview) take(overview->alerts);
        });
    });
    QDBusConnection::sessionBus().connect({}, path, service, "ActionInvoked", this, SLOT(openPanelOf(uint)));
}

void AlertNotifier::take(const std::vector<api::Alert>& alerts) {
    QHash<QString, uint> lasting;
    m_panels.clear();
    for (const api::Alert& alert : alerts) {
        if (!m_notifications.contains(alert.key) && !lasting.contains(alert.key))
            callDesktop<QStringList>("GetCapabilities", {}, this,
                                     [this, alert](const QStringList& capabilities) {
                                         notify(alert, capabilities.contains("body-markup"));
                                     });
        lasting.insert(alert.key, m_notifications.value(alert.key));
        m_panels.insert(alert.key, alert.panel);
    }
    m_notifications = lasting;
}

void AlertNotifier::notify(const api::Alert& alert, bool readsMarkup) {
    constexpr uint replacesNone = 0;
    constexpr int desktopsOwnTimeout = -1;
    callDesktop<uint>("Notify",
                      {tr("Waypost"), replacesNone, QString("dialog-warning"), AlertText::title(alert),
                       readsMarkup ? alert.detail.toHtmlEscaped() : alert.detail,
                       QStringList{"default", AlertText::opening(alert.panel)}, QVariantMap(),
                       desktopsOwnTimeout},
                      this, [this, key = alert.key](uint notification) {
                          if (m_notifications.contains(key)) m_notifications[key] = notification;
                      });
}

void AlertNotifier::openPanelOf(uint notification) {
    // The desktop tells everyone of every click.
    if (const QString key = m_notifications.key(notification); !key.isEmpty())
        emit panelWanted(nameOf(m_panels.value(key)));
}

} // namespace waypost::ui
