#include "server/ops/Reports.h"

#include "server/api/LinkTypes.h"
#include "server/ops/Timeline.h"

namespace waypost {
namespace {

constexpr std::size_t topLinkCount = 10;

template <class Number>
api::ByOutcome<Number> byOutcome(const MetricsTotals& totals,
                                 Number (MetricsTotals::*figure)(const MetricName&) const) {
    return {(totals.*figure)(metric::redirected), (totals.*figure)(metric::notFound),
            (totals.*figure)(metric::gone), (totals.*figure)(metric::unavailable)};
}

MetricsTotals sinceStart(const Metrics& metrics) {
    MetricsTotals totals;
    totals.add(metrics.read());
    return totals;
}

qint64 levelOf(const MetricsTotals& totals, const MetricName& name) {
    return qRound64(totals.level(name).value_or(0));
}

} // namespace

api::Overview Reports::overview(Duration span) const {
    const Time now = clock.now();
    const Time start = Timeline::startOf(span, now);
    const Timeline timeline(history.since(start), span, now);
    const MetricsTotals& whole = timeline.whole();
    const MetricsTotals lifetime = sinceStart(metrics);

    api::Overview overview{
        .version = WAYPOST_VERSION,
        .nodeId = nodeId,
        .baseUrl = site.baseUrl(),
        .state = state,
        .startedAt = startedAt,
        .now = now,
        .connections = levelOf(lifetime, metric::connections),
        .rates = byOutcome(timeline.lastSeconds(), &MetricsTotals::perSecond),
        .spanMs = span.count(),
        .totals = byOutcome(whole, &MetricsTotals::count),
        .latency = latencyOf(whole, metric::redirectTime),
        .hitRate = whole.share(metric::localHits, metric::localMisses),
        .clicks = whole.count(metric::clicks),
        .linksCreated = whole.count(metric::linksCreated),
        .series = timeline.series({
            {"redirected", Timeline::rate(metric::redirected)},
            {"not_found", Timeline::rate(metric::notFound)},
            {"gone", Timeline::rate(metric::gone)},
            {"unavailable", Timeline::rate(metric::unavailable)},
            {"p50_ms", Timeline::percentile(metric::redirectTime, 0.5)},
            {"p90_ms", Timeline::percentile(metric::redirectTime, 0.9)},
            {"p99_ms", Timeline::percentile(metric::redirectTime, 0.99)},
            {"hit_rate", Timeline::share(metric::localHits, metric::localMisses)},
        }),
    };
    for (const LinkClicks& link : topLinks.since(start, topLinkCount))
        overview.topLinks.push_back(
            {link.code.text(), api::shortUrlOf(link.code, site.baseUrl()), link.clicks});

    const auto [since, failure] = database.health().state();
    overview.backends.push_back({"database", database.engine(), !failure, since,
                                 failure ? std::optional(failure->detail) : std::nullopt});
    if (failure) overview.alerts.push_back({failure->code, failure->detail, since});
    if (const qint64 dropped = lifetime.count(metric::clicksDropped); dropped > 0)
        overview.alerts.push_back({"clicks_dropped",
                                   QString("%1 clicks were lost while the database was down.").arg(dropped),
                                   since});
    return overview;
}

api::CacheReport Reports::cache() const {
    const MetricsTotals totals = sinceStart(metrics);
    return {
        .local = {totals.count(metric::localHits), totals.count(metric::localMisses),
                  totals.count(metric::negativeHits), totals.count(metric::staleHits),
                  totals.count(metric::evictions), levelOf(totals, metric::cacheEntries),
                  levelOf(totals, metric::cacheBytes), settings.cacheMemory},
        .coalesced = totals.count(metric::coalesced),
        .databaseReads = totals.count(metric::databaseReads),
    };
}

} // namespace waypost
