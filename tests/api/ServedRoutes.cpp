#include "tests/api/ServedRoutes.h"

#include "server/routes/Front.h"
#include "server/runtime/Services.h"

#include <QTemporaryDir>

namespace waypost::test {

// The services are only wired, never opened.
QStringList servedRoutes() {
    const QTemporaryDir folder;
    const SystemClock clock;
    const Settings settings = Settings::defaults();
    Logger log(clock, LogLevel::Error, Logger::toStandardError);
    const auto claimed = DataFolder::claim(folder.path());
    Services services(settings, *claimed, settings.listen, clock, log);
    QStringList names;
    for (const http::Route& route :
         routes::allRoutes(services.api, services.visits, [&] { return services.readiness(); }))
        names << QString::fromStdString(route.method) + u' ' + route.path;
    names.sort();
    return names;
}

} // namespace waypost::test
