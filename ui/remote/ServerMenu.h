#pragma once

#include "ui/remote/SavedConnections.h"

#include <QMenu>

namespace waypost::ui {

// The switcher: this computer's server, the saved connections, and ways to add and forget one.
class ServerMenu : public QMenu {
    Q_OBJECT

public:
    ServerMenu(SavedConnections& saved, QWidget* window);

    // Here and below, an empty address means this computer's server.
    void setCurrent(const QUrl& url);

signals:
    void chosen(const QUrl& url);
    void currentForgotten();

private:
    void askForAddress();
    void askToForget();

    SavedConnections& m_saved;
    QUrl m_current;
    QActionGroup* m_servers;
    QAction* m_separator;
    QAction* m_forget;
};

} // namespace waypost::ui
