#pragma once

#include "server/base/Settings.h"
#include "server/ops/Observatory.h"
#include "server/outbox/Census.h"
#include "server/storage/Replica.h"

namespace waypost {

// Says what is wrong, as this node sees it. What every node would see has the same key on each.
class Monitor {
public:
    static constexpr QLatin1String databaseKey{"backend:database"};

    struct Sources {
        const Settings& settings;
        const QString& nodeId;
        const QString& dataDir;
        std::vector<OwnFigures::Backend> backends;
        const storage::Replicas& replicas;
        Census& census;
        const MetricsHistory& history;
        const Clock& clock;
    };

    explicit Monitor(Sources sources) : m_sources(std::move(sources)) {}

    // Measures again. It waits, and is for one thread.
    void check();
    // It does not wait.
    [[nodiscard]] std::vector<api::Alert> alerts() const;

private:
    void checkReplicas(std::vector<api::Alert>& found) const;
    void checkTraffic(std::vector<api::Alert>& found);
    void checkOutbox(std::vector<api::Alert>& found);
    void checkDisk(std::vector<api::Alert>& found) const;

    Sources m_sources;
    bool m_cacheWasWarm = false;
    mutable std::mutex m_mutex;
    std::vector<api::Alert> m_measured;
};

// Of every node in the view, each key once, and of the nodes that are silent.
std::vector<api::Alert> alertsIn(const View& view, const Settings& settings);

} // namespace waypost
