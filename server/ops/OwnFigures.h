#pragma once

#include "server/analytics/TopLinks.h"
#include "server/base/Health.h"
#include "server/ops/Bulletin.h"

namespace waypost {

// What this node knows of itself. It all comes from memory, so it is there when the database is not.
struct OwnFigures {
    struct Backend {
        QString engine;
        const Health* health;
    };

    QString nodeId;
    QString baseUrl;
    Time startedAt;
    std::function<api::NodeState()> state;
    const std::atomic<bool>& drained;
    std::vector<Backend> backends;
    std::function<std::vector<api::Alert>()> alerts;
    const Metrics& metrics;
    const MetricsHistory& history;
    const TopLinks& topLinks;

    [[nodiscard]] NodeStatus status() const;
};

} // namespace waypost
