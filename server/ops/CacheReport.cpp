#include "server/ops/Reports.h"

namespace waypost {
namespace {

struct TierMetrics {
    MetricName hits;
    MetricName misses;
    MetricName outdated;
    MetricName time;
};

api::TierReport tierOf(const View& view, const TierMetrics& names) {
    return {view.lifetime.count(names.hits), view.lifetime.count(names.misses),
            view.lifetime.count(names.outdated), view.timeline.whole().share(names.hits, names.misses),
            latencyOf(view.timeline.whole(), names.time)};
}

std::optional<api::RedisServer> askAboutItself(redis::Redis& redis) {
    const auto reply = redis.call({{"INFO"}}, std::chrono::milliseconds(500));
    if (!reply) return std::nullopt;
    QHash<QString, QString> facts;
    for (const QString& line : QString::fromUtf8(reply->text).split("\r\n"))
        facts.insert(line.section(u':', 0, 0), line.section(u':', 1));
    if (!facts.contains("used_memory")) return std::nullopt;
    const qint64 most = facts["maxmemory"].toLongLong();
    return api::RedisServer{facts["redis_version"], facts["used_memory"].toLongLong(),
                            most > 0 ? std::optional(most) : std::nullopt, facts["maxmemory_policy"],
                            facts["evicted_keys"].toLongLong()};
}

api::Series seriesOf(const Timeline& timeline) {
    return timeline.series({
        {"local", Timeline::rate(metric::localHits)},
        {"redis", Timeline::rate(metric::redisHits)},
        {"replica", Timeline::rate(metric::replicaHits)},
        {"primary", Timeline::rate(metric::primaryReads)},
        {"evictions", Timeline::rate(metric::evictions)},
        {"negative_hits", Timeline::rate(metric::negativeHits)},
        {"stale_hits", Timeline::rate(metric::staleHits)},
        {"coalesced", Timeline::rate(metric::coalesced)},
        {"local_hit_rate", Timeline::share(metric::localHits, metric::localMisses)},
        {"redis_hit_rate", Timeline::share(metric::redisHits, metric::redisMisses)},
        {"replica_hit_rate", Timeline::share(metric::replicaHits, metric::replicaMisses)},
        {"local_p99_ms", Timeline::percentile(metric::localTime, 0.99)},
        {"redis_p99_ms", Timeline::percentile(metric::redisTime, 0.99)},
        {"replica_p99_ms", Timeline::percentile(metric::replicaTime, 0.99)},
        {"primary_p99_ms", Timeline::percentile(metric::primaryTime, 0.99)},
        {"entries", Timeline::level(metric::cacheEntries)},
        {"bytes", Timeline::level(metric::cacheBytes)},
    });
}

} // namespace

api::CacheReport Reports::cache(const View& view) const {
    const MetricsTotals& totals = view.lifetime;
    const MetricsTotals& whole = view.timeline.whole();
    api::CacheReport report{
        .scope = view.scope,
        .local = {totals.count(metric::localHits), totals.count(metric::localMisses),
                  whole.share(metric::localHits, metric::localMisses), latencyOf(whole, metric::localTime),
                  totals.count(metric::negativeHits), totals.count(metric::staleHits),
                  totals.count(metric::evictions), view.level(metric::cacheEntries),
                  view.level(metric::cacheBytes), view.level(metric::cacheMaxBytes)},
        .coalesced = totals.count(metric::coalesced),
        .databaseReads = totals.count(metric::primaryReads) + totals.count(metric::replicaReads),
        .primaryReads = totals.count(metric::primaryReads),
        .primaryLatency = latencyOf(whole, metric::primaryTime),
        .spanMs = view.span.count(),
        .series = seriesOf(view.timeline),
    };
    if (redis != nullptr)
        report.redis = {
            tierOf(view, {metric::redisHits, metric::redisMisses, metric::redisOutdated, metric::redisTime}),
            redis->url().address(), totals.count(metric::lockWaits), askAboutItself(*redis)};
    if (!replicas.empty())
        report.replicas = tierOf(
            view, {metric::replicaHits, metric::replicaMisses, metric::replicaOutdated, metric::replicaTime});
    for (const QString& id : view.counted)
        for (const api::Backend& backend : view.statuses[id].backends)
            report.breakers.push_back({id, backend.name, backend.breakerOpen, backend.since, backend.error});
    return report;
}

} // namespace waypost
