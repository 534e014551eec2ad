#pragma once

#include "server/accounts/Keys.h"
#include "server/analytics/ClickCounter.h"
#include "server/links/LinkCreator.h"
#include "server/links/LinkEditor.h"
#include "server/links/LinkFinder.h"
#include "server/ops/Reports.h"
#include "server/routes/ApiRoutes.h"
#include "server/routes/Visits.h"

namespace waypost {

// Everything behind the gates, wired together. Each member uses only those above it.
struct Services {
    Services(const Settings& chosen, const QString& dataDir, const Endpoint& bound, const Clock& time,
             Logger& logger);
    ~Services();
    Q_DISABLE_COPY_MOVE(Services)

    // Opens the database, and lets the work that waits for it go on.
    Result<void> open(const QByteArray& adminKey);

    const Settings& settings;
    const Clock& clock;
    Logger& log;
    Site site;
    QString nodeId;
    QByteArray localToken;
    std::atomic<api::NodeState> state = api::NodeState::Starting;
    Startup startup;
    Metrics metrics;
    MetricsHistory history{metrics, clock};

    storage::Database database;
    Permutation permutation{{}}; // keyed by open()
    LocalCache cache{settings, clock, metrics};
    Resolver resolver;
    std::unique_ptr<CodeGenerator> codes;
    LinkCreator creator{database, *codes, cache, site, clock, metrics};
    LinkEditor editor{database, cache, site, clock, log};
    LinkFinder finder{database, site, clock};
    Authenticator authenticator{database, localToken};
    Keys keys{database, authenticator, clock, log};
    ClickNotes clickNotes;
    ClickCounter clicks{clickNotes, database, nodeId, clock, metrics, log};
    Reports reports{nodeId, clock.now(), state,   settings,          site,
                    clock,  metrics,     history, clicks.topLinks(), database};

    routes::Visits visits{resolver, clickNotes, clock, metrics};
    routes::ApiRoutes api{authenticator, startup, metrics, log};

    Ticker sampling{"metrics", [this] { return history.sample(); }};
    Ticker probing;

private:
    Result<void> load(const QByteArray& adminKey);
};

} // namespace waypost
