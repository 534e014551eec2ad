#include "app/common/ServerFlags.h"
#include "app/common/StopSignals.h"
#include "server/runtime/Server.h"

#include <QCoreApplication>

#include <iostream>

int main(int argc, char** argv) {
    using namespace waypost;

    const StopSignals stopSignals;
    const auto sources = parseServerFlags(argc, argv, "The Waypost URL shortener, without its console.");
    if (!sources) return sources.error();

    QCoreApplication application(argc, argv);
    const SystemClock clock;
    const auto server = Server::start(*sources, clock);
    if (!server) {
        std::cerr << "waypostd: " << server.error().detail.toStdString() << '\n';
        return 1;
    }
    stopSignals.onStop(&application, QCoreApplication::quit);
    return QCoreApplication::exec();
}
