#include "server/alerts/Monitor.h"
#include "server/api/LinkTypes.h"
#include "server/ops/Reports.h"

namespace waypost {
namespace {

template <class Number>
api::ByOutcome<Number> byOutcome(const MetricsTotals& totals,
                                 Number (MetricsTotals::*figure)(const MetricName&) const) {
    return {(totals.*figure)(metric::redirected), (totals.*figure)(metric::notFound),
            (totals.*figure)(metric::gone), (totals.*figure)(metric::unavailable),
            (totals.*figure)(metric::limited)};
}

std::vector<api::TopLink> topLinksOf(const View& view) {
    constexpr std::size_t count = 10;
    std::vector<api::TopLink> links;
    for (const auto& [code, clicks] : view.clicks.asKeyValueRange()) links.push_back({code, {}, clicks});
    std::ranges::sort(links, {},
                      [](const api::TopLink& link) { return std::pair(-link.clicks, link.shortCode); });
    links.resize(std::min(links.size(), count));
    for (api::TopLink& link : links)
        link.shortUrl =
            api::shortUrlOf(LinkName::trusted(link.shortCode.toStdString()), view.subject.baseUrl);
    return links;
}

} // namespace

api::Overview Reports::overview(const View& view) const {
    const MetricsTotals& whole = view.timeline.whole();
    return {
        .scope = view.scope,
        .version = view.subject.version,
        .nodeId = view.subject.id,
        .baseUrl = view.subject.baseUrl,
        .state = view.subject.state,
        .startedAt = view.subject.startedAt,
        .now = view.now,
        .connections = view.level(metric::connections),
        .backends = view.subject.backends,
        .alerts = alertsIn(view, settings),
        .rates = byOutcome(view.timeline.lastSeconds(), &MetricsTotals::perSecond),
        .spanMs = view.span.count(),
        .totals = byOutcome(whole, &MetricsTotals::count),
        .latency = latencyOf(whole, metric::redirectTime),
        .hitRate = whole.share(metric::localHits, metric::localMisses),
        .clicks = whole.count(metric::clicks),
        .linksCreated = whole.count(metric::linksCreated),
        .topLinks = topLinksOf(view),
        .series = view.timeline.series({
            {"redirected", Timeline::rate(metric::redirected)},
            {"not_found", Timeline::rate(metric::notFound)},
            {"gone", Timeline::rate(metric::gone)},
            {"unavailable", Timeline::rate(metric::unavailable)},
            {"limited", Timeline::rate(metric::limited)},
            {"p50_ms", Timeline::percentile(metric::redirectTime, 0.5)},
            {"p90_ms", Timeline::percentile(metric::redirectTime, 0.9)},
            {"p99_ms", Timeline::percentile(metric::redirectTime, 0.99)},
            {"hit_rate", Timeline::share(metric::localHits, metric::localMisses)},
        }),
    };
}

} // namespace waypost
