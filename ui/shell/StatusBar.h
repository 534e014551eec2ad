#pragma once

#include "server/api/OpsTypes.h"
#include "ui/kit/Theme.h"

#include <QStatusBar>

namespace waypost::ui {

class Label;
class Pill;
class ServerWatch;

// The server's state, its address, its alerts and the health of what it depends on.
class StatusBar : public QStatusBar {
    Q_OBJECT

public:
    StatusBar();

    // While there is no server to ask.
    void showState(Tone tone, const QString& state);
    // `note` says which server it is, unless that is the embedded one.
    void showServer(const ServerWatch& watch, const QString& note);

private:
    void showAlerts(const std::vector<api::Alert>& alerts);

    Pill* m_state;
    Label* m_baseUrl;
    Label* m_note;
    Pill* m_alerts;
    Pill* m_backends;
};

} // namespace waypost::ui
