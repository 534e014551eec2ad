#pragma once

#include "ui/shell/ServerHost.h"
#include "ui/shell/ServerWatch.h"

#include <QStackedWidget>

namespace waypost::ui {

class Banner;
class EmptyState;
class Panel;

// The panels of one server. Another server gets another workspace, so no figure outlives its source.
class Workspace : public QWidget {
    Q_OBJECT

public:
    explicit Workspace(const ServerAccess& access);
    ~Workspace() override;
    Q_DISABLE_COPY_MOVE(Workspace)

    [[nodiscard]] const QList<Panel*>& panels() const { return m_panels; }
    [[nodiscard]] const ServerWatch& watch() const { return m_watch; }
    [[nodiscard]] const ServerAccess& access() const { return m_access; }
    void showPanel(Panel* panel);

signals:
    void panelShown(waypost::ui::Panel* panel);
    void reconnectWanted();

private:
    void showTrouble();

    Client m_client;
    ServerAccess m_access;
    ServerWatch m_watch;
    QWidget* m_notices;
    Banner* m_trouble;
    QStackedWidget* m_stack;
    EmptyState* m_refusal; // stands in for a panel that the role may not open
    QList<Panel*> m_panels;
    QTimer m_ageing;
};

} // namespace waypost::ui
