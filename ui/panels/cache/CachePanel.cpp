#include "ui/panels/cache/CachePanel.h"

#include "ui/kit/Dialog.h"
#include "ui/kit/GraphChoice.h"
#include "ui/models/BackendText.h"
#include "ui/models/LinkText.h"
#include "ui/panels/cache/TierCard.h"
#include "ui/panels/cache/TraceCard.h"

#include <QAction>

namespace waypost::ui {
namespace {

TierCard::Fact latencyFact(const api::Latency& latency) {
    return {"Latency", CachePanel::tr("p50, p99"),
            latency.p50Ms
                ? CachePanel::tr("%1, %2").arg(Format::latency(latency.p50Ms), Format::latency(latency.p99Ms))
                : Format::unknown(),
            CachePanel::tr("How long this tier takes over a look-up")};
}

TierCard::Fact outdatedFact(const api::TierReport& tier) {
    return {"Outdated", CachePanel::tr("Outdated"), Format::count(tier.outdated),
            CachePanel::tr("Values that were passed over, because they may be older than a change")};
}

} // namespace

CachePanel::CachePanel(Client& client)
    : ReportPanel("cache", tr("Cache"), icon("layers")), m_client(client),
      m_local(new TierCard("local", tr("Local cache"), tr("hit rate"))),
      m_redis(new TierCard("redis", tr("Redis"), tr("hit rate"))),
      m_replicas(new TierCard("replica", tr("Replicas"), tr("hit rate"))),
      m_primary(new TierCard("primary", tr("Primary"), tr("reads"))), m_trace(new TraceCard(client)) {
    auto* tiers = row(nullptr, 1);
    for (TierCard* tier : {m_local, m_redis, m_replicas, m_primary}) {
        if (tier != m_local) tiers->addWidget(new IconView(spacing::gap - 2, icon("chevron-right")));
        tiers->addWidget(tier, 1);
    }
    auto* lower = row(nullptr, spacing::gap);
    lower->addLayout(buildGraphs(), 1);
    lower->addWidget(m_trace, 1);
    m_trace->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    figures()->addLayout(tiers);
    figures()->addLayout(lower, 1);

    QAction* trace = addAction(icon("signpost-split"), tr("&Trace a code"), tr("Ctrl+T"), this, [this] {
        emit wantsToBeShown();
        m_trace->setFocus(Qt::ShortcutFocusReason);
    });
    trace->setObjectName("traceCode");
    QAction* flush = addAction(icon("trash3"), tr("&Flush…"), this, &CachePanel::confirmFlush);
    flush->setObjectName("flush");
    flush->setIconText(tr("Flush…"));
    header()->insertWidget(1, buttonFor(flush));

    connect(m_trace, &TraceCard::evictionWanted, this, &CachePanel::evict);
    follow(client, &Client::cacheReport, &CachePanel::showReport);
}

QLayout* CachePanel::buildGraphs() {
    const QString idle = tr("No look-ups in this span");
    m_answers = new Graph({.title = tr("Answers per second"),
                           .formatValue = Format::number,
                           .formatAxis = Format::compact,
                           .leastTop = 2,
                           .emptyText = idle});
    m_latencies = new Graph({.title = tr("Latency, p99"), .formatValue = Format::latency, .emptyText = idle});
    m_hitRates = new Graph(
        {.title = tr("Hit rate"), .formatValue = Format::percent, .leastTop = 1, .emptyText = idle});
    auto* events = new Graph({.title = tr("Events per second"),
                              .lines = {{"negative_hits", tr("Negative"), Tone::Accent},
                                        {"coalesced", tr("Coalesced"), Tone::Teal},
                                        {"stale_hits", tr("Stale"), Tone::Warning},
                                        {"evictions", tr("Evicted"), Tone::Violet}},
                              .formatValue = Format::number,
                              .formatAxis = Format::compact,
                              .leastTop = 2,
                              .emptyText = idle});
    auto* entries = new Graph({.title = tr("Local entries"),
                               .lines = {{"entries", tr("Entries"), Tone::Accent, true}},
                               .formatValue = Format::number,
                               .formatAxis = Format::compact,
                               .leastTop = 10,
                               .emptyText = idle});
    auto* memory = new Graph({.title = tr("Local memory"),
                              .lines = {{"bytes", tr("Memory"), Tone::Accent, true}},
                              .formatValue = Format::bytes,
                              .leastTop = 1024,
                              .emptyText = idle,
                              .countsBytes = true});

    auto* graphs = column(nullptr, spacing::gap);
    graphs->addWidget(new Card({m_answers}), 1);
    graphs->addWidget(new GraphChoice("cacheGraph", {m_latencies, m_hitRates, events, entries, memory}), 1);
    return graphs;
}

QList<Notice> CachePanel::showReport(const api::CacheReport& report) {
    m_shownScope = report.scope;
    m_hasRedis = report.redis.has_value();
    setSubtitle(tr("Hit rates and latencies %1  ·  Counts since the start")
                    .arg(Format::inTheLast(Duration(report.spanMs))));
    showTiers(report);
    showLines(report);
    return showBreakers(report.breakers);
}

void CachePanel::showTiers(const api::CacheReport& report) {
    const api::LocalCacheReport& local = report.local;
    m_local->showFigures(
        Format::percent(local.hitRate),
        {latencyFact(local.latency),
         {"Entries", tr("Entries"), Format::count(local.entries)},
         {"Memory", tr("Memory"),
          tr("%1 of %2").arg(Format::bytes(local.bytes), Format::bytes(local.maxBytes))},
         {"Evictions", tr("Evictions"), Format::count(local.evictions), tr("Entries dropped to make room")},
         {"Negative", tr("Negative hits"), Format::count(local.negativeHits),
          tr("Visits to an unknown code that was remembered as unknown")},
         {"Stale", tr("Stale answers"), Format::count(local.staleHits),
          tr("Visits answered from an entry past its TTL, while the database was slow or down")}});

    if (report.redis)
        showRedis(*report.redis);
    else
        m_redis->showAbsent(tr("Not set up. With redis.url, nodes share what they have read, and a node that "
                               "restarts finds a warm cache."));

    if (const auto& replicas = report.replicas)
        m_replicas->showFigures(Format::percent(replicas->hitRate),
                                {latencyFact(replicas->latency),
                                 {"Hits", tr("Hits"), Format::count(replicas->hits)},
                                 {"Misses", tr("Misses"), Format::count(replicas->misses),
                                  tr("Look-ups that went on to the primary")},
                                 outdatedFact(*replicas)});
    else
        m_replicas->showAbsent(
            tr("Not set up. On PostgreSQL, database.replicas takes the reads off the primary."));

    m_primary->showFigures(Format::count(report.primaryReads),
                           {latencyFact(report.primaryLatency),
                            {"AllReads", tr("All database reads"), Format::count(report.databaseReads),
                             tr("On the primary and the replicas")},
                            {"Coalesced", tr("Coalesced"), Format::count(report.coalesced),
                             tr("Misses that shared a read that was already under way")}});
}

void CachePanel::showRedis(const api::RedisReport& redis) {
    QString memory = Format::unknown();
    const auto& server = redis.server;
    if (server && server->maxBytes)
        memory = tr("%1 of %2").arg(Format::bytes(server->usedBytes), Format::bytes(server->maxBytes));
    else if (server)
        memory = tr("%1, no limit").arg(Format::bytes(server->usedBytes));
    m_redis->showFigures(
        Format::percent(redis.hitRate),
        {latencyFact(redis.latency),
         {"Memory", tr("Memory"), memory,
          tr("All that Redis at %1 holds, for others too").arg(redis.address)},
         {"Policy", tr("Eviction policy"), server ? server->evictionPolicy : Format::unknown()},
         {"Evicted", tr("Evicted keys"), server ? Format::count(server->evictedKeys) : Format::unknown()},
         outdatedFact(redis),
         {"LockWaits", tr("Lock waits"), Format::count(redis.lockWaits),
          tr("Misses that waited for another node's read")}});
}

void CachePanel::showLines(const api::CacheReport& report) {
    std::vector<std::pair<api::Tier, Tone>> tiers{{api::Tier::Local, Tone::Accent}};
    if (report.redis) tiers.emplace_back(api::Tier::Redis, Tone::Teal);
    if (report.replicas) tiers.emplace_back(api::Tier::Replica, Tone::Violet);
    tiers.emplace_back(api::Tier::Primary, Tone::Warning);

    const auto linesOf = [&](const QString& suffix) {
        std::vector<Graph::Line> lines;
        for (const auto& [tier, tone] : tiers)
            if (const QString key = nameOf(tier) + suffix; report.series.lines.contains(key))
                lines.push_back({key, TraceCard::tierName(tier), tone, key == "local"});
        return lines;
    };
    m_answers->setLines(linesOf({}));
    m_latencies->setLines(linesOf("_p99_ms"));
    m_hitRates->setLines(linesOf("_hit_rate"));
}

// Each node has a breaker of its own for each back end.
QList<Notice> CachePanel::showBreakers(const std::vector<api::Breaker>& breakers) {
    QHash<TierCard*, QList<bool>> states;
    QMap<QString, Notice> outages;
    for (const api::Breaker& breaker : breakers) {
        if (breaker.backend == "limits_redis") continue;
        TierCard* tier = breaker.backend == "redis" ? m_redis : m_primary;
        states[BackendText::isReplica(breaker.backend) ? m_replicas : tier] << breaker.open;
        if (breaker.open && !outages.contains(breaker.backend))
            outages[breaker.backend] = {Tone::Bad, BackendText::outage(BackendText::name(breaker.backend),
                                                                       breaker.since, breaker.error)};
    }
    for (const auto& [tier, open] : states.asKeyValueRange()) {
        if (!open.contains(true))
            tier->showBreaker(Tone::Good, tr("Breaker closed"));
        else if (!open.contains(false))
            tier->showBreaker(Tone::Bad, tr("Breaker open"));
        else
            tier->showBreaker(
                Tone::Warning,
                tr("%1 of %2 open").arg(Format::count(open.count(true)), Format::count(open.size())));
    }
    return outages.values();
}

void CachePanel::traceCode(const QString& code) {
    emit wantsToBeShown();
    m_trace->trace(code);
}

void CachePanel::evict(const QString& code) {
    m_client.evictCode(code, this,
                       [this, code, announce = announcing(tr("Evicted %1.").arg(LinkText::path(code)))](
                           const Result<api::Confirmation>& change) {
                           announce(change);
                           if (change) m_trace->trace(code);
                       });
}

void CachePanel::confirmFlush() {
    emit wantsToBeShown();
    std::vector<api::Flush> choices{{}};
    auto* reach = new ChoiceBox;
    reach->setObjectName("flushReach");
    reach->setAccessibleName(tr("What to flush"));
    reach->addItem(m_hasRedis ? tr("Every local cache, and Redis") : tr("Every local cache"));
    if (m_hasRedis) {
        choices.push_back({.keepRedis = true});
        reach->addItem(tr("Every local cache, but not Redis"));
    }
    for (const QString& node : m_shownScope.nodes) {
        if (m_shownScope.nodes.size() == 1) break;
        choices.push_back({.node = node});
        reach->addItem(tr("Only the local cache of node %1").arg(node));
        if (node == m_shownScope.node) reach->setCurrentIndex(reach->count() - 1);
    }

    const Dialog* dialog = Dialog::confirm(
        this, tr("Flush the cache?"),
        tr("No link is lost, but visits go to the tiers below until the cache has filled again. Edits and "
           "revokes never need a flush."),
        tr("Flush"));
    dialog->body()->addWidget(reach);
    reach->setVisible(reach->count() > 1);
    connect(dialog, &QDialog::accepted, this, [this, reach, choices] {
        m_client.flushCache(choices.at(reach->currentIndex()), this, announcing(tr("Flushed.")));
    });
}

} // namespace waypost::ui
