#include "app/common/ServerFlags.h"
#include "app/common/StopSignals.h"
#include "app/desktop/EmbeddedServer.h"
#include "ui/shell/MainWindow.h"

#include <QApplication>

int main(int argc, char** argv) {
    using namespace waypost;

    const StopSignals stopSignals;
    const auto sources = parseServerFlags(argc, argv, "The Waypost URL shortener, with its console.");
    if (!sources) return sources.error();

    const QApplication application(argc, argv);
    QApplication::setApplicationName("waypost");
    QApplication::setQuitOnLastWindowClosed(false);

    QSettings settings("waypost", "console");
    EmbeddedServer server(*sources);
    ui::MainWindow window(server, settings);
    // Not quit(), which would first ask every window whether it minds.
    QObject::connect(&window, &ui::MainWindow::finished, &application, [] { QApplication::exit(); });
    stopSignals.onStop(&window, [&window] { window.shutDown(); });
    window.show();
    return QApplication::exec();
}
