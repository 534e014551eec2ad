#pragma once

#include "server/analytics/TopLinks.h"
#include "server/api/OpsTypes.h"
#include "server/base/MetricsHistory.h"
#include "server/links/Site.h"
#include "server/storage/Database.h"

namespace waypost {

// What the console's panels show. It all comes from memory, so it is there when the database is not.
struct Reports {
    QString nodeId;
    Time startedAt;
    const std::atomic<api::NodeState>& state;
    const Settings& settings;
    const Site& site;
    const Clock& clock;
    const Metrics& metrics;
    const MetricsHistory& history;
    const TopLinks& topLinks;
    const storage::Database& database;

    [[nodiscard]] api::Overview overview(Duration span) const;
    [[nodiscard]] api::CacheReport cache() const;
};

} // namespace waypost
