#include "server/ops/OwnFigures.h"

namespace waypost {

NodeStatus OwnFigures::status() const {
    std::vector<Reading> readings = metrics.read();
    std::erase_if(readings, [](const Reading& reading) { return reading.bucket >= 0; });
    NodeStatus status{nodeId, WAYPOST_VERSION, baseUrl,       state(), drained, startedAt,
                      {},     alerts(),        pack(readings)};

    for (const auto& [engine, health] : backends) {
        const auto [since, failure] = health->state();
        status.backends.push_back({health->name(), engine, !failure, health->isFailing(Health::Work::Reading),
                                   since, failure ? std::optional(failure->detail) : std::nullopt});
    }
    return status;
}

} // namespace waypost
