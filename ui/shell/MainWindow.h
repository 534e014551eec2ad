#pragma once

#include "ui/shell/Appearance.h"
#include "ui/shell/ServerHost.h"

#include <QMainWindow>
#include <QPointer>
#include <QTimer>

class QStackedWidget;

namespace waypost::ui {

class Dialog;
class EmptyState;
class Sidebar;
class StatusBar;
class Workspace;

// The console. It has the host start a server, shows that server's panels, and has it stopped at the end.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow(ServerHost& host, QSettings& settings);
    ~MainWindow() override;
    Q_DISABLE_COPY_MOVE(MainWindow)

    // Stops the server and then closes, without asking.
    void shutDown();

signals:
    void finished();

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    enum class Phase : std::uint8_t { Open, Stopping, Stopped };

    void buildMenus();
    void start();
    void showFailure(const Error& error);
    [[nodiscard]] QString withMnemonic(const QString& title) const;
    void openWorkspace(const ServerAccess& access);
    void addPanelsToMenus();
    void closeWorkspace();
    void confirmQuit();
    void showAbout();

    ServerHost& m_host;
    QSettings& m_settings;
    Appearance m_appearance; // before the widgets, which take their fonts from the theme
    Sidebar* m_sidebar;
    StatusBar* m_status;
    QStackedWidget* m_pages;
    EmptyState* m_startup;
    QMenu* m_viewMenu = nullptr;
    Workspace* m_workspace = nullptr;
    QPointer<Dialog> m_quitQuestion;
    QTimer m_slowStart;
    Phase m_phase = Phase::Open;
};

} // namespace waypost::ui
