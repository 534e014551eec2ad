#include "server/runtime/Services.h"

#include "server/base/Secrets.h"
#include "server/routes/AccountRoutes.h"
#include "server/routes/LinkRoutes.h"
#include "server/routes/OpsRoutes.h"
#include "server/runtime/Installation.h"
#include "server/storage/ChangeLog.h"
#include "server/storage/sqlite/SqliteDriver.h"

#include <QSysInfo>

namespace waypost {
namespace {

std::unique_ptr<CodeGenerator> codeGeneratorFor(Services& services) {
    if (services.settings.codeStrategy == CodeStrategy::Random) return std::make_unique<RandomCodes>();
    if (services.settings.codeStrategy == CodeStrategy::Snowflake)
        return std::make_unique<SnowflakeCodes>(digest(services.nodeId.toUtf8()).front(),
                                                services.permutation, services.clock);
    return std::make_unique<CounterCodes>(services.database, services.permutation, services.clock);
}

Resolver::Source databaseSource(Services& services) {
    return [&services, &reads = services.metrics.counter(metric::databaseReads)](
               const std::string& key) -> Result<Resolution> {
        WAYPOST_CHECK(services.startup.wait());
        reads.add();
        return services.database.lookUp([&](storage::Sql& sql) { return storage::links::family(sql, key); })
            .map(&storage::links::Family::resolution);
    };
}

} // namespace

Services::Services(const Settings& chosen, const QString& dataDir, const Endpoint& bound, const Clock& time,
                   Logger& logger)
    : settings(chosen), clock(time), log(logger), site(settings, bound),
      nodeId(settings.nodeId.isEmpty() ? QSysInfo::machineHostName() + u':' + QString::number(bound.port)
                                       : settings.nodeId),
      localToken(randomToken("wpl_")),
      database(std::make_unique<storage::SqliteDriver>(dataDir + "/waypost.db"), clock, metrics, log),
      resolver(cache, databaseSource(*this), metrics), codes(codeGeneratorFor(*this)),
      probing("probe", [this] {
          database.probe();
          return std::chrono::seconds(1);
      }) {
    routes::addCreateRoutes(api, creator);
    routes::addFindRoutes(api, finder);
    routes::addEditRoutes(api, editor);
    routes::addAccountRoutes(api, keys);
    routes::addOpsRoutes(api, reports, metrics);
}

Services::~Services() {
    // Their queued work calls into members that are destroyed before them.
    api.finish();
    resolver.finish();
}

Result<void> Services::open(const QByteArray& adminKey) {
    auto loaded = load(adminKey);
    if (loaded) state = api::NodeState::Ready;
    startup.finish(loaded ? loaded
                          : fail(ErrorKind::Unavailable, "not_started", "The server could not start."));
    return loaded;
}

Result<void> Services::load(const QByteArray& adminKey) {
    WAYPOST_CHECK(database.open());
    WAYPOST_TRY(const auto identity, install(database, adminKey, clock, log));
    permutation = Permutation(identity.permutationKey);
    WAYPOST_TRY(const Position head, database.lookUp(storage::changes::head));
    cache.restartAt(head);
    return {};
}

} // namespace waypost
