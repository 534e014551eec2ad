#pragma once

#include "server/accounts/Accounts.h"
#include "server/accounts/Keys.h"
#include "server/alerts/AlertSender.h"
#include "server/alerts/OutageSender.h"
#include "server/analytics/ClickCounter.h"
#include "server/cluster/Follower.h"
#include "server/cluster/Housekeeper.h"
#include "server/links/LinkCreator.h"
#include "server/links/LinkFinder.h"
#include "server/links/LinkImporter.h"
#include "server/links/SiteEditor.h"
#include "server/ops/Actions.h"
#include "server/ops/Publisher.h"
#include "server/ops/Reports.h"
#include "server/outbox/OutboxDesk.h"
#include "server/outbox/Webhooks.h"
#include "server/routes/ApiRoutes.h"
#include "server/routes/Visits.h"
#include "server/runtime/Backends.h"
#include "server/runtime/DataFolder.h"
#include "server/runtime/DatabaseMark.h"

namespace waypost {

// Everything behind the gates, wired together. Each member uses only those above it.
struct Services {
    Services(const Settings& chosen, const DataFolder& claimed, const Endpoint& bound, const Clock& time,
             Logger& logger);
    ~Services();
    Q_DISABLE_COPY_MOVE(Services)

    // Opens the database, and lets the work that waits for it go on.
    Result<void> open(const QByteArray& adminKey);
    // What /readyz says.
    [[nodiscard]] api::NodeState readiness() const;

    const Settings& settings;
    const DataFolder& folder;
    const Clock& clock;
    Logger& log;
    Site site;
    QString nodeId;
    QByteArray localToken;
    std::atomic<api::NodeState> state = api::NodeState::Starting;
    std::atomic<bool> drained = false; // by an operator
    Startup startup;
    Metrics metrics;
    MetricsHistory history{metrics, clock};

    Backends backends{settings, folder.path(), clock, metrics, log};
    storage::Database& database = backends.database;
    DatabaseMark databaseMark{folder.path(), database};
    Backups backups{folder.path(), settings, clock, log};
    Permutation permutation{{}}; // keyed by open()
    Roster roster{database, nodeId, !settings.databaseUrl.isEmpty()};
    Lease lease;

    LocalCache cache{settings, lease, clock, metrics};
    std::unique_ptr<RedisCache> redisCache;
    LowerTiers tiers{cache, redisCache.get(), backends.replicas, database, metrics};
    Tracer tracer{nodeId, cache, redisCache.get(), backends.replicas, database, clock};
    Resolver resolver;

    Channels channels{settings};
    KeyUses keyUses{database};
    Authenticator authenticator{database, keyUses, lease, clock, localToken};
    Limiter limiter{settings, backends.limitsRedis, roster, clock, metrics};
    SlowLane slowLane{clock, metrics};
    ChangeApplier applier{{nodeId, cache, authenticator, limiter, backends.replicas, drained, channels, site},
                          tracer,
                          database,
                          clock};
    Announcer announcer{database, applier, roster, clock, metrics};
    std::optional<Follower> follower; // in a fleet

    Deliverer deliverer{settings, clock, metrics};
    Dispatcher dispatcher{database, channels, deliverer, settings, nodeId, log};
    Notifier notifier{channels, dispatcher, site.baseUrl()};
    Census census{database, metrics};
    Webhooks webhooks{database, announcer, settings, clock};

    std::unique_ptr<CodeGenerator> codes;
    LinkCreator creator{database, *codes, limiter, tiers, announcer, notifier, site, clock, metrics};
    LinkEditor editor{database, tiers, announcer, notifier, site, clock, log};
    LinkImporter importer{database, *codes, announcer, site, clock};
    LinkFinder finder{database, site, clock};
    Expiries expiries{database, notifier, settings, clock};
    Accounts accounts{database, announcer, clock};
    Keys keys{database, keyUses, announcer, clock, log};

    ClickNotes clickNotes;
    ClickCounter clicks{clickNotes, database, nodeId, clock, metrics, log};

    Monitor monitor{
        {settings, nodeId, folder.path(), backends.all(), backends.replicas, census, history, clock}};
    OwnFigures figures{nodeId,
                       site.baseUrl(),
                       clock.now(),
                       [this] { return readiness(); },
                       drained,
                       backends.all(),
                       [this] { return monitor.alerts(); },
                       metrics,
                       history,
                       clicks.topLinks()};
    std::optional<Publisher> publisher; // in a fleet
    Observatory observatory{figures, roster, database, clock};
    Reports reports{observatory,         settings, nodeId, lease, clock, database, backends.replicas,
                    backends.cacheRedis, limiter,  backups};
    Orders orders{announcer, clock};
    SiteEditor siteEditor{database, announcer, orders, site, clock};
    Actions actions{announcer, orders, roster, database, backends.replicas, tracer, limiter, clock, log};
    OutboxDesk outboxDesk{database, channels, census, notifier, orders, observatory, clock};
    AlertSender alertSender{observatory, roster, notifier, database, settings, clock};
    OutageSender outageSender{monitor, roster, notifier, channels, deliverer, settings, folder.path(), clock};

    routes::Replies replies{clickNotes, site, settings, clock, metrics};
    routes::Doors doors{replies, editor, limiter, settings, clock};
    routes::Visits visits{resolver, limiter, slowLane, replies, doors, site, settings, startup};
    routes::ApiRoutes api{authenticator, limiter, settings, startup, metrics, log};

    Ticker sampling{"metrics", [this] { return history.sample(); }};
    Ticker probing{"probe", [this] { return database.probe(); }};

    // These start once the database is open.
    std::optional<Housekeeper> housekeeper;
    std::optional<Ticker> watching;
    std::optional<Ticker> watchingForOutage;
    std::optional<Ticker> backingUp;

private:
    void startChores();
    Result<void> load(const QByteArray& adminKey);
    Result<void> standAlone();
    Result<void> joinFleet();
};

} // namespace waypost
