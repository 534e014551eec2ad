#include "ui/shell/MainWindow.h"

#include "ui/kit/Dialog.h"
#include "ui/kit/EmptyState.h"
#include "ui/kit/Icons.h"
#include "ui/models/TeamText.h"
#include "ui/panels/Panel.h"
#include "ui/remote/ServerMenu.h"
#include "ui/remote/SignIn.h"
#include "ui/shell/Sidebar.h"
#include "ui/shell/StatusBar.h"
#include "ui/shell/Workspace.h"

#include <QCloseEvent>
#include <QMenuBar>
#include <QMessageBox>

namespace waypost::ui {

MainWindow::MainWindow(ServerHost& host, QSettings& settings, const QUrl& remote)
    : m_host(host), m_settings(settings), m_connections(settings), m_appearance(settings),
      m_sidebar(new Sidebar(m_appearance.toggle())), m_status(new StatusBar), m_pages(new QStackedWidget),
      m_startup(new EmptyState("startup")), m_serverMenu(new ServerMenu(m_connections, this)) {
    setWindowTitle(tr("Waypost"));
    setWindowIcon(applicationIcon());
    setCentralWidget(new QWidget);
    auto* layout = row(centralWidget(), 0);
    layout->addWidget(m_sidebar);
    layout->addWidget(m_pages, 1);
    m_pages->addWidget(m_startup);
    setStatusBar(m_status);
    buildMenus();
    setMinimumSize(fontMetrics().height() * 68, fontMetrics().height() * 35);
    if (!restoreGeometry(settings.value("window/geometry").toByteArray())) resize(1280, 720);

    m_slowStart.setSingleShot(true);
    m_slowStart.setInterval(std::chrono::seconds(1));
    connect(&m_slowStart, &QTimer::timeout, this, [this] {
        if (m_phase == Phase::Open)
            m_startup->explain(applicationIcon(), tr("Starting the server…"),
                               tr("It may be waiting for its database. If that does not answer, it will say "
                                  "so in a few seconds."));
    });
    connect(m_startup, &EmptyState::actionChosen, this, &MainWindow::start);
    connect(&host, &ServerHost::ready, this, [this](const ServerAccess& access) {
        m_hostIsStarting = false;
        m_local = access;
        if (m_remote.isEmpty()) openWorkspace(access);
    });
    connect(&host, &ServerHost::failed, this, [this](const Error& error) {
        m_hostIsStarting = false;
        if (m_remote.isEmpty()) showFailure(error);
    });
    connect(m_serverMenu, &ServerMenu::chosen, this, &MainWindow::switchTo);
    connect(m_serverMenu, &ServerMenu::currentForgotten, this, [this] {
        m_signIn.reset();
        closeWorkspace();
        showNotConnected(Tone::Neutral, tr("The connection is forgotten. The Server menu has the others."));
    });
    connect(&host, &ServerHost::stopped, this, [this] {
        m_phase = Phase::Stopped;
        close();
        emit finished();
    });
    switchTo(remote);
}

MainWindow::~MainWindow() {
    closeWorkspace();
}

void MainWindow::buildMenus() {
    menuBar()->addMenu(tr("&File"))->addAction(tr("&Quit"), tr("Ctrl+Q"), this, &QWidget::close);
    menuBar()->addMenu(m_serverMenu);
    m_viewMenu = menuBar()->addMenu(tr("&View"));
    m_viewMenu->addSeparator();
    m_viewMenu->addAction(m_appearance.toggle());
    m_viewMenu->addMenu(tr("&Theme"))->addActions(m_appearance.choices());
    menuBar()->addMenu(tr("&Help"))->addAction(tr("&About Waypost"), this, &MainWindow::showAbout);
}

void MainWindow::switchTo(const QUrl& remote) {
    const QUrl chosen =
        remote.adjusted(QUrl::StripTrailingSlash | (remote.path() == "/" ? QUrl::RemovePath : QUrl::None));
    if (m_phase != Phase::Open || (chosen == m_remote && m_workspace != nullptr)) return;
    closeWorkspace();
    m_remote = chosen;
    m_serverMenu->setCurrent(m_remote);
    setWindowTitle(m_remote.isEmpty() ? tr("Waypost") : tr("%1 – Waypost").arg(m_remote.authority()));
    start();
}

void MainWindow::start() {
    if (m_phase != Phase::Open) return;
    const QString keyInUse = m_workspace == nullptr ? QString() : m_workspace->access().key;
    closeWorkspace();
    m_signIn.reset();
    m_slowStart.stop();
    if (!m_remote.isEmpty())
        signIn(keyInUse);
    else if (m_local && m_local->embedded)
        openWorkspace(*m_local);
    else
        startHost();
}

void MainWindow::startHost() {
    m_startup->explain(applicationIcon(), tr("Starting the server…"), {});
    m_status->showState(Tone::Neutral, tr("Starting"));
    m_slowStart.start();
    if (!std::exchange(m_hostIsStarting, true)) m_host.start();
}

void MainWindow::signIn(const QString& key) {
    m_startup->explain(applicationIcon(), tr("Connecting to %1…").arg(m_remote.toDisplayString()), {});
    m_status->showState(Tone::Neutral, tr("Connecting"));
    m_signIn = std::make_unique<SignIn>(m_connections, m_remote, this);
    connect(m_signIn.get(), &SignIn::succeeded, this, [this](const ServerAccess& access) {
        m_serverMenu->setCurrent(m_remote);
        openWorkspace(access);
    });
    connect(m_signIn.get(), &SignIn::failed, this,
            [this](const QString& reason) { showNotConnected(Tone::Bad, reason); });
    m_signIn->start(key);
}

void MainWindow::showNotConnected(Tone tone, const QString& reason) {
    m_startup->explain(iconOf(tone), tr("Not connected to %1").arg(m_remote.authority()), reason,
                       tr("Connect"));
    m_startup->setFocus();
    m_status->showState(tone, tr("Not connected"));
}

QString MainWindow::serverNote() const {
    const ServerAccess& access = m_workspace->access();
    if (!access.account) return access.embedded ? QString() : tr("Attached to a server that runs on its own");
    const QString who = tr("Connected as %1 (%2)").arg(access.account->name, TeamText::role(access.role()));
    return servesLinks() ? tr("%1. This computer's server is still running.").arg(who) : who;
}

void MainWindow::showFailure(const Error& error) {
    if (m_phase != Phase::Open) return;
    m_slowStart.stop();
    if (error.code == "database_unavailable")
        m_startup->explain(
            iconOf(Tone::Bad), tr("The server could not open its database"),
            tr("%1 Check that the database is there and that the setting database.url is right, then retry.")
                .arg(error.detail),
            tr("Retry"));
    else
        m_startup->explain(iconOf(Tone::Bad), tr("The server could not start"), error.detail, tr("Retry"));
    m_startup->setFocus();
    m_status->showState(Tone::Bad, tr("Not running"));
}

void MainWindow::openWorkspace(const ServerAccess& access) {
    if (m_phase != Phase::Open) return;
    m_slowStart.stop();
    m_workspace = new Workspace(access);
    m_pages->addWidget(m_workspace);
    addPanelsToMenus();
    connect(&m_workspace->watch(), &ServerWatch::changed, this, [this] {
        if (m_phase == Phase::Open) m_status->showServer(m_workspace->watch(), serverNote());
    });
    // Queued, because starting anew deletes the button that was pressed.
    connect(m_workspace, &Workspace::reconnectWanted, this, &MainWindow::start, Qt::QueuedConnection);

    // A newcomer's first wish is to shorten something.
    auto* panel = m_workspace->findChild<Panel*>(m_settings.value("window/panel", "links").toString());
    if (panel == nullptr) panel = m_workspace->panels().first();
    m_workspace->showPanel(panel);
    m_pages->setCurrentWidget(m_workspace);
    panel->setFocus();
}

void MainWindow::addPanelsToMenus() {
    auto* group = new QActionGroup(m_workspace);
    QAction* afterPanels = m_viewMenu->actions().constFirst();
    for (Panel* panel : m_workspace->panels()) {
        QAction* entry = group->addAction(panel->windowIcon(), panel->windowTitle());
        entry->setObjectName(panel->objectName());
        entry->setCheckable(true);
        entry->setShortcut(tr("Ctrl+%1").arg(group->actions().size()));
        m_viewMenu->insertAction(afterPanels, entry);
        m_sidebar->addEntry(entry);
        connect(entry, &QAction::triggered, panel, &Panel::wantsToBeShown);
        connect(m_workspace, &Workspace::panelShown, entry, [this, entry, panel](const Panel* shown) {
            if (shown != panel) return;
            entry->setChecked(true);
            m_settings.setValue("window/panel", panel->objectName());
        });

        if (panel->actions().isEmpty()) continue;
        auto* menu = new QMenu(withMnemonic(panel->windowTitle()), m_workspace);
        menu->setToolTipsVisible(true); // for why an entry is refused
        menu->addActions(panel->actions());
        menuBar()->insertMenu(m_viewMenu->menuAction(), menu);
    }
}

// The first letter that no other menu has taken.
QString MainWindow::withMnemonic(const QString& title) const {
    for (qsizetype at = 0; at < title.size(); ++at) {
        const auto takes = [&](const QAction* menu) {
            return menu->text().contains(u'&' + title.mid(at, 1), Qt::CaseInsensitive);
        };
        if (std::ranges::none_of(menuBar()->actions(), takes)) return QString(title).insert(at, u'&');
    }
    return title;
}

void MainWindow::closeWorkspace() {
    delete std::exchange(m_workspace, nullptr);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(m_phase == Phase::Stopped);
    if (m_phase != Phase::Open) return;
    if (servesLinks())
        confirmQuit();
    else
        shutDown();
}

void MainWindow::confirmQuit() {
    if (m_quitQuestion && m_quitQuestion->isVisible()) return;
    m_quitQuestion =
        Dialog::confirm(this, tr("Quit and stop your short links?"),
                        tr("The server runs inside this window, so your links won't open until you start "
                           "Waypost again. Nothing is lost. To serve them without a window, run waypostd."),
                        tr("Quit"));
    connect(m_quitQuestion, &QDialog::accepted, this, &MainWindow::shutDown);
}

void MainWindow::shutDown() {
    if (m_phase != Phase::Open) return;
    m_phase = Phase::Stopping;
    m_signIn.reset();
    m_settings.setValue("window/geometry", saveGeometry());
    for (QDialog* dialog : findChildren<QDialog*>()) dialog->hide();
    // Hidden and not deleted, since its context menu may be running an event loop right now.
    m_pages->setCurrentWidget(m_startup);
    m_startup->explain(applicationIcon(), tr("Stopping…"),
                       tr("Finishing the requests under way and saving the clicks."));
    m_status->showState(Tone::Neutral, tr("Stopping"));
    m_host.stop();
}

void MainWindow::showAbout() {
    auto* about = new QMessageBox(this);
    about->setAttribute(Qt::WA_DeleteOnClose);
    about->setWindowTitle(tr("About Waypost"));
    about->setIconPixmap(applicationIcon().pixmap(64));
    about->setText(tr("Waypost %1, a self-hosted URL shortener").arg(WAYPOST_VERSION));
    about->setInformativeText(
        tr("Free software under the GNU General Public License, version 3. Built with Qt %1. "
           "Icons from Bootstrap Icons, © The Bootstrap Authors, under the MIT licence.")
            .arg(QString::fromLatin1(qVersion())));
    about->open();
}

} // namespace waypost::ui
