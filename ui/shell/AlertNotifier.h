#pragma once

#include "server/client/Client.h"

#include <QTimer>

namespace waypost::ui {

class ServerWatch;

// Raises a desktop notification, through org.freedesktop.Notifications, once for each alert that begins.
class AlertNotifier : public QObject {
    Q_OBJECT

public:
    AlertNotifier(Client& client, const ServerWatch& watch, QObject* parent);

signals:
    // A notification was clicked. The panel is given by its object name.
    void panelWanted(const QString& name);

private slots:
    void openPanelOf(uint notification);

private:
    void take(const std::vector<api::Alert>& alerts);
    void notify(const api::Alert& alert, bool readsMarkup);

    QHash<QString, uint> m_notifications; // by the key of each alert that lasts; 0 until the desktop answers
    QHash<QString, api::Panel> m_panels;
    QTimer m_unwatched;
};

} // namespace waypost::ui
