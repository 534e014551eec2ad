#include "server/ops/OwnFigures.h"

namespace waypost {

NodeStatus OwnFigures::status() const {
    std::vector<Reading> readings = metrics.read();
    std::erase_if(readings, [](const Reading& reading) { return reading.bucket >= 0; });
    NodeStatus status{nodeId, WAYPOST_VERSION, baseUrl, state(), drained, startedAt, {}, {}, pack(readings)};

    for (const auto& [engine, health] : backends) {
        const auto [since, failure] = health->state();
        status.backends.push_back({health->name(), engine, !failure, health->isFailing(Health::Work::Reading),
                                   since, failure ? std::optional(failure->detail) : std::nullopt});
        if (failure) status.alerts.push_back({failure->code, failure->detail, since});
    }
    MetricsTotals totals;
    totals.add(readings);
    if (const qint64 dropped = totals.count(metric::clicksDropped); dropped > 0)
        status.alerts.push_back({"clicks_dropped",
                                 QString("%1 clicks were lost while the database was down.").arg(dropped),
                                 status.backends.front().since});
    return status;
}

} // namespace waypost
