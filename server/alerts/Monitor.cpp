#include "server/alerts/Monitor.h"

#include <QLocale>

#include <filesystem>

namespace waypost {
namespace {

using namespace std::chrono_literals;
using api::Alert;
using api::Panel;

constexpr std::chrono::seconds trafficWindow{30};

QString percent(double share) {
    return QString::number(100 * share, 'f', share < 0.1 ? 1 : 0) + u'%';
}

QString roughly(Duration time) {
    if (time < 2min) return QString("%1 s").arg(time / 1s);
    return time < 2h ? QString("%1 min").arg(time / 1min) : QString("%1 h").arg(time / 1h);
}

Panel panelFor(const QString& backend) {
    if (backend == "redis") return Panel::Cache;
    return backend == "limits_redis" ? Panel::Limiter : Panel::Replication;
}

} // namespace

void Monitor::check() {
    std::vector<Alert> found;
    checkReplicas(found);
    checkTraffic(found);
    checkOutbox(found);
    checkDisk(found);

    const std::scoped_lock lock(m_mutex);
    for (Alert& alert : found) {
        const auto known = std::ranges::find(m_measured, alert.key, &Alert::key);
        alert.since = known == m_measured.end() ? m_sources.clock.now() : known->since;
    }
    m_measured = std::move(found);
}

std::vector<Alert> Monitor::alerts() const {
    std::vector<Alert> alerts;
    for (const auto& [engine, health] : m_sources.backends)
        if (const auto [since, failure] = health->state(); failure)
            alerts.push_back({"backend:" + health->name(), failure->code, health->name() + " is down",
                              failure->detail, panelFor(health->name()), since});
    const std::scoped_lock lock(m_mutex);
    alerts.insert(alerts.end(), m_measured.begin(), m_measured.end());
    return alerts;
}

void Monitor::checkReplicas(std::vector<Alert>& found) const {
    const auto most = m_sources.settings.alertReplicaLag;
    for (const storage::Replica& replica : m_sources.replicas)
        if (const auto lag = replica.report().lagMs; most && lag > most->count())
            found.push_back({"replica_lag:" + replica.name(), "replica_lag",
                             "replica " + replica.name() + " is behind",
                             "The replica " + replica.name() + " is " + roughly(Duration(*lag)) + " behind.",
                             Panel::Replication});
}

void Monitor::checkTraffic(std::vector<Alert>& found) {
    // Fewer than these say nothing.
    constexpr qint64 leastLookups = 300;
    constexpr qint64 leastErrors = 10;
    const auto& [settings, node, history] = std::tie(m_sources.settings, m_sources.nodeId, m_sources.history);
    const Time now = m_sources.clock.now();
    MetricsTotals recent;
    for (const MetricsSample& sample : history.since(now - trafficWindow)) recent.add(sample);

    // A cache that has never been warm has not collapsed: the node has just started.
    if (settings.alertHitRate &&
        recent.count(metric::localHits) + recent.count(metric::localMisses) >= leastLookups) {
        const double hitRate = *recent.share(metric::localHits, metric::localMisses);
        m_cacheWasWarm = m_cacheWasWarm || hitRate >= *settings.alertHitRate;
        if (m_cacheWasWarm && hitRate < *settings.alertHitRate)
            found.push_back(
                {"hit_rate:" + node, "hit_rate", "the hit rate has collapsed on " + node,
                 "The cache of " + node + " answered " + percent(hitRate) + " of the last 30 s of visits.",
                 Panel::Cache});
    }

    const qint64 errors = recent.count(metric::unavailable) + recent.count(metric::apiFailed);
    qint64 answers = errors;
    for (const MetricName& name : {metric::redirected, metric::notFound, metric::gone, metric::limited,
                                   metric::apiSucceeded, metric::apiRefused})
        answers += recent.count(name);
    const double errorRate = static_cast<double>(errors) / static_cast<double>(std::max<qint64>(answers, 1));
    if (settings.alertErrorRate && errors >= leastErrors && errorRate > *settings.alertErrorRate)
        found.push_back({"error_rate:" + node, "error_rate", "requests are failing on " + node,
                         percent(errorRate) + " of the last 30 s of answers from " + node + " were 5xx.",
                         Panel::Overview});

    if (const qint64 dropped = recent.count(metric::clicksDropped); dropped > 0)
        found.push_back({"clicks_dropped:" + node, "clicks_dropped", "clicks are being lost on " + node,
                         QString("%1 clicks were lost in the last 30 s: the database is down, and the memory "
                                 "for them is full.")
                             .arg(dropped),
                         Panel::Overview});
}

void Monitor::checkOutbox(std::vector<Alert>& found) {
    const auto counts = m_sources.census.take();
    if (!counts) {
        // Not knowing is not the end of them.
        const std::scoped_lock lock(m_mutex);
        std::ranges::copy_if(m_measured, std::back_inserter(found),
                             [](const Alert& alert) { return alert.panel == Panel::Outbox; });
        return;
    }
    // The news of this alert's end may die too, and would then raise it again, for ever.
    if (const qint64 dead = counts->of(api::DeliveryState::Dead); dead > counts->deadAllClears)
        found.push_back(
            {"outbox_dead", "outbox_dead", "some notices can't be delivered",
             QString("Notices that were given up on, and wait to be retried or discarded: %1.").arg(dead),
             Panel::Outbox});
    if (const auto most = m_sources.settings.alertOutboxAge; most && counts->oldestAge > *most)
        found.push_back({"outbox_old", "outbox_old", "notices are late",
                         "The oldest notice in the outbox has waited " + roughly(*counts->oldestAge) + u'.',
                         Panel::Outbox});
}

// Only where the database is on it.
void Monitor::checkDisk(std::vector<Alert>& found) const {
    const Settings& settings = m_sources.settings;
    if (!settings.alertDiskFree || !settings.databaseUrl.isEmpty()) return;
    std::error_code error;
    const auto free = std::filesystem::space(m_sources.dataDir.toStdString(), error).available;
    if (!error && std::cmp_less(free, *settings.alertDiskFree))
        found.push_back({"disk_low", "disk_low", "the disk is nearly full",
                         "The disk that holds " + m_sources.dataDir + " has " +
                             QLocale::c().formattedDataSize(static_cast<qint64>(free), 0,
                                                            QLocale::DataSizeTraditionalFormat) +
                             " left.",
                         Panel::Replication});
}

std::vector<Alert> alertsIn(const View& view, const Settings& settings) {
    std::vector<Alert> alerts = view.subject.alerts;
    for (const QString& id : view.counted.mid(1)) {
        for (Alert alert : view.statuses[id].alerts) {
            if (std::ranges::count(alerts, alert.key, &Alert::key) > 0) continue;
            if (alert.key.startsWith("backend:")) alert.detail = "On the node " + id + ": " + alert.detail;
            alerts.push_back(alert);
        }
    }
    for (const storage::nodes::Node& node : view.roster)
        if (!node.hasLease && settings.alertNodeSilence &&
            view.now - node.seenAt >= *settings.alertNodeSilence &&
            view.scope.node.value_or(node.id) == node.id)
            alerts.push_back({"node_silent:" + node.id, "node_silent", "node " + node.id + " is silent",
                              "The node " + node.id +
                                  " is silent, so changes can't be confirmed. If it is dead, forget it.",
                              Panel::Replication, node.seenAt + *settings.alertNodeSilence});
    return alerts;
}

} // namespace waypost
