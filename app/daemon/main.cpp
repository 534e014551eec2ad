#include "app/common/ServerFlags.h"
#include "app/common/StopSignals.h"
#include "server/runtime/Maintenance.h"
#include "server/runtime/Server.h"

#include <QCoreApplication>

#include <CLI/CLI.hpp>

#include <iostream>

namespace {

int complain(const waypost::Error& error) {
    std::cerr << "waypostd: " << error.detail.toStdString() << '\n';
    return 1;
}

} // namespace

int main(int argc, char** argv) {
    using namespace waypost;

    std::string backup;
    std::string command;
    const auto sources =
        parseServerFlags(argc, argv, "The Waypost URL shortener, without its console.", [&](CLI::App& app) {
            app.fallthrough()->require_subcommand(0, 1);
            app.add_subcommand("restore", "Put a backup in the place of the stopped server's SQLite file")
                ->callback([&] { command = "restore"; })
                ->add_option("FILE", backup)
                ->required();
            app.add_subcommand("move", "Move the stopped server's SQLite installation to database.url")
                ->callback([&] { command = "move"; });
        });
    if (!sources) return sources.error();

    const SystemClock clock;
    if (!command.empty()) {
        const auto done = command == "move"
                              ? maintenance::move(*sources, clock)
                              : maintenance::restore(*sources, QString::fromStdString(backup), clock);
        if (!done) return complain(done.error());
        std::cout << done->toStdString() << '\n';
        return 0;
    }

    const StopSignals stopSignals;
    QCoreApplication application(argc, argv);
    const auto server = Server::start(*sources, clock);
    if (!server) return complain(server.error());
    stopSignals.onStop(&application, QCoreApplication::quit);
    return QCoreApplication::exec();
}
