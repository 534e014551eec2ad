#include "server/ops/Reports.h"

namespace waypost {
namespace {

api::NodeReport nodeOf(const QString& id, const View& view, bool isSilent) {
    api::NodeReport report{.id = id};
    if (const auto status = view.statuses.find(id); status != view.statuses.end()) {
        report.version = status->version;
        report.drained = status->drained;
        if (!isSilent) report.state = status->state;
    }
    return report;
}

std::vector<api::NodeReport> nodesOf(const View& view, const QString& ownId) {
    std::vector<api::NodeReport> nodes;
    for (const storage::nodes::Node& node : view.roster) {
        api::NodeReport& report =
            nodes.emplace_back(nodeOf(node.id, view, !node.hasLease && node.id != ownId));
        report.hasLease = node.hasLease;
        if (view.head && node.position.epoch == view.head->epoch)
            report.behind = std::max<qint64>(view.head->number - node.position.number, 0);
        report.lastSeenAt = node.seenAt;
        report.servesUntil = node.servesUntil;
    }
    return nodes;
}

} // namespace

api::ReplicationReport Reports::replication(const View& view) const {
    const auto failure = database.health().state().failure;
    const MetricsTotals& whole = view.timeline.whole();
    api::ReplicationReport report{
        .scope = view.scope,
        .now = view.now,
        .primary = {database.engine(), database.name(), !failure,
                    failure ? std::optional(failure->detail) : std::nullopt,
                    view.head ? std::optional(view.head->number) : std::nullopt},
        .nodes = nodesOf(view, nodeId),
        .backup = backups.status(),
        .spanMs = view.span.count(),
        .confirmed = whole.count(metric::confirmed),
        .unconfirmed = whole.count(metric::unconfirmed),
        .confirmation = latencyOf(whole, metric::confirmTime),
    };

    auto own = std::ranges::find(report.nodes, nodeId, &api::NodeReport::id);
    if (own == report.nodes.end()) {
        own = report.nodes.insert(own, nodeOf(nodeId, view, false));
        own->hasLease = lease.isHeld(clock.uptime());
        own->lastSeenAt = view.now;
        if (settings.databaseUrl.isEmpty()) own->behind = 0;
    }
    own->answering = true;

    for (const api::Backend& backend : view.statuses[nodeId].backends)
        if (backend.name == "redis") report.redis = backend;

    Observatory::Lines lags;
    for (const storage::Replica& replica : replicas) {
        report.replicas.push_back(replica.report());
        lags.insert("lag_ms " + replica.name(), Timeline::level(replica.labelled(metric::replicaLag)));
        lags.insert("lag_bytes " + replica.name(),
                    Timeline::level(replica.labelled(metric::replicaLagBytes)));
    }
    report.series = observatory.series(view,
                                       {{"confirm_p50_ms", Timeline::percentile(metric::confirmTime, 0.5)},
                                        {"confirm_p99_ms", Timeline::percentile(metric::confirmTime, 0.99)}},
                                       lags);
    return report;
}

} // namespace waypost
