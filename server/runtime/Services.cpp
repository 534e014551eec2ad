#include "server/runtime/Services.h"

#include "server/base/Bytes.h"
#include "server/base/Secrets.h"
#include "server/routes/AccountRoutes.h"
#include "server/routes/LinkRoutes.h"
#include "server/routes/OpsRoutes.h"
#include "server/routes/OutboxRoutes.h"
#include "server/runtime/Installation.h"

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

} // namespace

Services::Services(const Settings& chosen, const DataFolder& claimed, const Endpoint& bound,
                   const Clock& time, Logger& logger)
    : settings(chosen), folder(claimed), clock(time), log(logger), site(settings, bound),
      nodeId(settings.nodeId.isEmpty() ? QSysInfo::machineHostName() + u':' + QString::number(bound.port)
                                       : settings.nodeId),
      localToken(randomToken("wpl_")),
      redisCache(backends.cacheRedis != nullptr
                     ? std::make_unique<RedisCache>(*backends.cacheRedis, settings.cacheTtl, clock)
                     : nullptr),
      resolver(
          cache,
          [this](const std::string& key) { return startup.wait().and_then([&] { return tiers.read(key); }); },
          metrics),
      codes(codeGeneratorFor(*this)) {
    routes::addCreateRoutes(api, creator, importer);
    routes::addFindRoutes(api, finder, site);
    routes::addEditRoutes(api, editor, site);
    routes::addSiteRoutes(api, siteEditor);
    routes::addAccountRoutes(api, accounts);
    routes::addKeyRoutes(api, keys);
    routes::addAuditRoute(api, database);
    routes::addWebhookRoutes(api, webhooks);
    routes::addOutboxRoutes(api, outboxDesk);
    routes::addReportRoutes(api, reports, metrics);
    routes::addActionRoutes(api, actions, site);
    routes::addBackupRoutes(api, backups, actions);
}

Services::~Services() {
    // Their queued work calls into members that are destroyed before them.
    api.finish();
    visits.finish();
    slowLane.stop();
    resolver.finish();
    doors.finish();
    backends.stop();
    watchingForOutage.reset();
    if (watching) {
        watching.reset();
        keyUses.save(Time::max());
        databaseMark.keep();
    }
    dispatcher.stop();
}

api::NodeState Services::readiness() const {
    return drained && state == api::NodeState::Ready ? api::NodeState::Draining : state.load();
}

Result<void> Services::open(const QByteArray& adminKey) {
    auto loaded = load(adminKey);
    if (loaded) state = api::NodeState::Ready;
    startup.finish(loaded ? loaded
                          : fail(ErrorKind::Unavailable, "not_started", "The server could not start."));
    return loaded;
}

Result<void> Services::load(const QByteArray& adminKey) {
    WAYPOST_CHECK(backups.beforeOpening());
    WAYPOST_CHECK(database.open());
    WAYPOST_CHECK(databaseMark.check());
    WAYPOST_TRY(const auto identity, install(database, adminKey, clock, log));
    permutation = Permutation(identity.permutationKey);
    backups.setInstalledAt(identity.installedAt);
    backends.start(identity.id);
    WAYPOST_CHECK(roster.isFleet() ? joinFleet() : standAlone());
    if (!site.domainAt(viewOf(site.defaultHost().toLatin1())).empty())
        return fail(ErrorKind::Invalid, "invalid_setting",
                    "base_url is on " + site.defaultHost() +
                        ", which is a short domain with codes of its own.",
                    "base_url");
    // A node is drained to be restarted, and should then come back into service.
    if (drained) WAYPOST_CHECK(actions.drainNode(serverAccount(), nodeId, false));
    startChores();
    return {};
}

void Services::startChores() {
    dispatcher.start([this](qint64 id) { webhooks.disableAsGone(id); });
    housekeeper.emplace(expiries, database, roster, settings, clock);
    watching.emplace("alerts", [this] {
        keyUses.save(clock.now());
        databaseMark.keep();
        monitor.check();
        (void)alertSender.reconcile();
        return std::chrono::seconds(1);
    });
    if (!roster.isFleet())
        backingUp.emplace("backups", [this] {
            backups.makeIfDue();
            return std::chrono::seconds(2);
        });
    // Apart, since the others may be waiting for the very database that this reports on.
    watchingForOutage.emplace("outage", [this] {
        outageSender.step();
        return std::chrono::milliseconds(500);
    });
}

Result<void> Services::standAlone() {
    // The file may have been restored from a backup since Redis's entries were stamped.
    if (redisCache)
        WAYPOST_CHECK(database.write(
            [this](storage::Sql& sql) { return storage::changes::beginEpoch(sql, toMs(clock.now())); }));
    WAYPOST_TRY(const Position head, database.lookUp(storage::changes::head));
    WAYPOST_CHECK(applier.startAfresh(head));
    lease.holdForEver();
    return {};
}

Result<void> Services::joinFleet() {
    follower.emplace(storage::nodes::Identity{nodeId, folder.identity(), randomToken()}, database, applier,
                     roster, lease, settings.cacheStaleLimit, clock, log);
    WAYPOST_CHECK(follower->join());
    WAYPOST_CHECK(roster.read()); // so that it knows whether it leads
    publisher.emplace(figures, database, clock);
    return {};
}

} // namespace waypost
