#include "app/common/ServerFlags.h"
#include "app/common/StopSignals.h"
#include "app/desktop/EmbeddedServer.h"
#include "server/client/ServerAddress.h"
#include "ui/shell/MainWindow.h"

#include <QApplication>

#include <CLI/CLI.hpp>

int main(int argc, char** argv) {
    using namespace waypost;

    const StopSignals stopSignals;
    QUrl remote;
    const auto takeRemote = [&remote](const std::string& address) {
        remote = QUrl(QString::fromStdString(address), QUrl::StrictMode);
        if (!isServerAddress(remote))
            throw CLI::ValidationError("--connect", "give a server's address, like https://go.example.org");
    };
    const auto sources =
        parseServerFlags(argc, argv, "The Waypost URL shortener, with its console.", [&](CLI::App& app) {
            app.add_option_function<std::string>("--connect", takeRemote,
                                                 "Show a remote server, and start none")
                ->type_name("URL");
        });
    if (!sources) return sources.error();

    const QApplication application(argc, argv);
    QApplication::setApplicationName("waypost");
    QApplication::setQuitOnLastWindowClosed(false);

    QSettings settings("waypost", "console");
    EmbeddedServer server(*sources);
    ui::MainWindow window(server, settings, remote);
    // Not quit(), which would first ask every window whether it minds.
    QObject::connect(&window, &ui::MainWindow::finished, &application, [] { QApplication::exit(); });
    stopSignals.onStop(&window, [&window] { window.shutDown(); });
    window.show();
    return QApplication::exec();
}
