#include "server/ops/Reports.h"

namespace waypost {

api::LimiterReport Reports::limiter(const View& view) const {
    constexpr std::size_t mostBuckets = 200;
    api::LimiterReport report{
        .scope = view.scope,
        .algorithm = nameOf(settings.limitAlgorithm),
        .shared = limits.isShared(),
        .onRedisFailure = nameOf(settings.onRedisFailure),
        .items = limits.liveBuckets(mostBuckets),
        .rules = limits.rules().all(view.now),
        .waiting = view.level(metric::slowLane),
        .spanMs = view.span.count(),
    };
    const QString backendName = settings.limitsRedis ? QString("limits_redis") : QString("redis");
    for (const QString& id : view.counted)
        for (const api::Backend& backend : view.statuses[id].backends)
            if (backend.name == backendName && backend.error && !report.degraded)
                report.degraded = id == nodeId ? *backend.error : "On the node " + id + ": " + *backend.error;

    QMap<QString, Timeline::Line> lines;
    for (std::size_t i = 0; i < metric::allowed.size(); ++i) {
        const auto policy = static_cast<api::Policy>(i);
        const auto rate = limits.rateOf(policy);
        report.policies.push_back({policy, rate ? std::optional(rate->count) : std::nullopt,
                                   rate ? std::optional<qint64>(rate->period.count()) : std::nullopt,
                                   view.timeline.whole().count(metric::allowed[i]),
                                   view.timeline.whole().count(metric::refused[i])});
        lines.insert(nameOf(policy) + "_allowed", Timeline::rate(metric::allowed[i]));
        lines.insert(nameOf(policy) + "_refused", Timeline::rate(metric::refused[i]));
    }
    report.series = view.timeline.series(lines);
    return report;
}

} // namespace waypost
