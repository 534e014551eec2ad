#include "ui/models/ReplicationText.h"

#include "ui/kit/Format.h"

namespace waypost::ui {

Cell ReplicationText::state(const api::ReplicaReport& replica) {
    switch (replica.state) {
    case api::ReplicaState::InUse: return Cell::pill(Tone::Good, tr("In use"));
    case api::ReplicaState::Lagging:
        return Cell::pill(Tone::Warning, tr("Lagging"), tr("It is not read until it has caught up."));
    case api::ReplicaState::TakenOut:
        return Cell::pill(Tone::Neutral, tr("Taken out"), tr("It is not read until it is put back."));
    case api::ReplicaState::Down: return Cell::pill(Tone::Bad, tr("Down"), replica.error.value_or(QString()));
    case api::ReplicaState::Unmeasured: break;
    }
    return Cell::pill(Tone::Neutral, tr("Unmeasured"), tr("It is not read until its lag is known."));
}

Cell ReplicationText::state(const api::NodeReport& node) {
    if (!node.state) return Cell::pill(Tone::Bad, tr("Silent"));
    if (node.drained) return Cell::pill(Tone::Warning, tr("Drained"));
    switch (*node.state) {
    case api::NodeState::Starting: return Cell::pill(Tone::Warning, tr("Starting"));
    case api::NodeState::Draining: return Cell::pill(Tone::Warning, tr("Stopping"));
    case api::NodeState::Ready: break;
    }
    return Cell::pill(Tone::Good, tr("Serving"));
}

QString ReplicationText::place(const api::NodeReport& node) {
    if (!node.behind) return Format::unknown();
    return *node.behind == 0 ? tr("Up to date") : tr("%1 behind").arg(Format::count(*node.behind));
}

QList<Column> ReplicationText::replicaColumns() {
    return {{tr("Replica")},
            {tr("State"), 6.4},
            {tr("Write lag"), 4.2, Qt::AlignRight},
            {tr("Flush lag"), 4.2, Qt::AlignRight},
            {tr("Replay lag"), 4.2, Qt::AlignRight}};
}

Row ReplicationText::row(const api::ReplicaReport& replica) {
    const auto lag = [](std::optional<qint64> time, std::optional<qint64> bytes) {
        return Cell{Format::lag(time), time || bytes ? Format::bytes(bytes) : QString()};
    };
    return {replica.name,
            {Cell::strong(replica.name), state(replica), lag(replica.writeLagMs, replica.writeLagBytes),
             lag(replica.flushLagMs, replica.flushLagBytes), lag(replica.lagMs, replica.lagBytes)}};
}

QList<Column> ReplicationText::nodeColumns() {
    return {{tr("Node")}, {tr("State"), 6.4}, {tr("Lease"), 8.4}, {tr("Change log"), 5.7, Qt::AlignRight}};
}

Row ReplicationText::row(const api::NodeReport& node, const api::ReplicationReport& report) {
    QStringList about;
    if (node.version) about << tr("v%1", "a version").arg(*node.version);
    if (node.answering) about << tr("answers this console");

    Cell lease{node.hasLease ? tr("Held") : tr("Lapsed")};
    if (!node.answering || node.hasLease)
        lease.detail =
            tr("seen %1 ago").arg(Format::span(std::max(Duration(), report.now - node.lastSeenAt)));
    if (!node.hasLease && node.servesUntil)
        lease.tip = tr("It may serve from its cache until %1, and is dropped then.")
                        .arg(Format::dateAndTime(*node.servesUntil));

    Cell log{place(node)};
    if (node.behind && report.primary.position)
        log.detail = tr("at %1").arg(Format::count(*report.primary.position - *node.behind));
    return {node.id, {Cell::strong(node.id, about.join(", ")), state(node), lease, log}};
}

} // namespace waypost::ui
