#pragma once

#include "ui/kit/Theme.h"
#include "ui/remote/SavedConnections.h"
#include "ui/shell/Appearance.h"
#include "ui/shell/ServerHost.h"

#include <QMainWindow>
#include <QPointer>
#include <QTimer>

class QStackedWidget;

namespace waypost::ui {

class Dialog;
class EmptyState;
class ServerMenu;
class Sidebar;
class SignIn;
class StatusBar;
class Workspace;

// The console. It has the host start a server, shows that server's panels, and has it stopped at the end.
// It can show a remote server instead, while the host's goes on running.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    // With a remote address, the host starts nothing until the user switches to this computer.
    MainWindow(ServerHost& host, QSettings& settings, const QUrl& remote = {});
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
    void switchTo(const QUrl& remote);
    void start();
    void startHost();
    void signIn(const QString& key);
    void showNotConnected(Tone tone, const QString& reason);
    [[nodiscard]] bool servesLinks() const { return m_local && m_local->embedded; }
    [[nodiscard]] QString serverNote() const;
    void showFailure(const Error& error);
    [[nodiscard]] QString withMnemonic(const QString& title) const;
    void openWorkspace(const ServerAccess& access);
    void addPanelsToMenus();
    void closeWorkspace();
    void confirmQuit();
    void showAbout();

    ServerHost& m_host;
    QSettings& m_settings;
    SavedConnections m_connections;
    QUrl m_remote;                       // empty while this computer's server is the chosen one
    std::optional<ServerAccess> m_local; // once the host has given it
    bool m_hostIsStarting = false;
    std::unique_ptr<SignIn> m_signIn;
    Appearance m_appearance; // before the widgets, which take their fonts from the theme
    Sidebar* m_sidebar;
    StatusBar* m_status;
    QStackedWidget* m_pages;
    EmptyState* m_startup;
    ServerMenu* m_serverMenu;
    QMenu* m_viewMenu = nullptr;
    Workspace* m_workspace = nullptr;
    QPointer<Dialog> m_quitQuestion;
    QTimer m_slowStart;
    Phase m_phase = Phase::Open;
};

} // namespace waypost::ui
