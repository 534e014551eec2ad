#include "ui/panels/replication/ReplicationPanel.h"

#include "ui/kit/Dialog.h"
#include "ui/kit/EmptyState.h"
#include "ui/kit/GraphChoice.h"
#include "ui/kit/TableCard.h"
#include "ui/models/BackendText.h"
#include "ui/models/ReplicationText.h"
#include "ui/panels/replication/BackupCard.h"
#include "ui/panels/replication/Topology.h"

#include <QAction>

namespace waypost::ui {

ReplicationPanel::ReplicationPanel(Client& client)
    : ReportPanel("replication", tr("Replication"), icon("diagram-3")), m_client(client),
      m_topology(new Topology),
      m_replicas(new TableCard("replicas", tr("Replicas"), ReplicationText::replicaColumns())),
      m_nodes(new TableCard("nodes", tr("Nodes"), ReplicationText::nodeColumns())),
      m_backup(new BackupCard(client)), m_noReplica(new EmptyState("noReplica")),
      m_changes(new Label({}, TextStyle::Caption)), m_median(new Label(Format::unknown(), TextStyle::Figure)),
      m_slowest(new Label(Format::unknown(), TextStyle::Figure)) {
    auto* left = column(nullptr, spacing::gap);
    left->addWidget(new Card({m_topology}), 1);
    left->addWidget(m_backup);
    left->addWidget(m_replicas);
    left->addWidget(m_nodes);
    for (TableCard* table : {m_replicas, m_nodes}) {
        table->fitRows(6);
        table->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    }
    m_replicas->hide();

    auto* right = new QWidget;
    right->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* graphs = column(right, spacing::gap);
    m_lagCard = buildLagGraphs();
    graphs->addWidget(m_lagCard, 1);
    graphs->addWidget(new Card({m_noReplica}, spacing::near), 1);
    graphs->addWidget(buildConfirmations(), 1);
    m_noReplica->parentWidget()->hide();

    auto* halves = row(nullptr, spacing::gap);
    halves->addLayout(left, 5);
    halves->addWidget(right, 3);
    figures()->addLayout(halves);

    addReplicaActions();
    addAction(QString())->setSeparator(true);
    addNodeActions();
    addAction(QString())->setSeparator(true);
    addActions(m_backup->actions());
    connect(m_backup, &BackupCard::finished, this, &ReplicationPanel::announce);
    follow(client, &Client::replicationReport, &ReplicationPanel::showReport);
}

QWidget* ReplicationPanel::buildLagGraphs() {
    const QString unmeasured = tr("No lag was measured in this span");
    m_lagTime = new Graph(
        {.title = tr("Lag in time"), .formatValue = Format::lag, .leastTop = 100, .emptyText = unmeasured});
    m_lagBytes = new Graph({.title = tr("Lag in bytes"),
                            .formatValue = Format::bytes,
                            .leastTop = 1024,
                            .emptyText = unmeasured,
                            .countsBytes = true});
    return new GraphChoice("lagGraph", {m_lagTime, m_lagBytes});
}

QWidget* ReplicationPanel::buildConfirmations() {
    m_changes->setObjectName("confirmedChanges");
    m_median->setObjectName("confirmMedian");
    auto* card = new Card({new Graph({
        .title = tr("Time to confirm a change"),
        .lines = {{"confirm_p50_ms", tr("p50"), Tone::Teal}, {"confirm_p99_ms", tr("p99"), Tone::Violet}},
        .formatValue = Format::latency,
        .emptyText = tr("No edits or revokes in this span"),
    })});
    card->body()->addLayout(figureRow({{m_median, tr("p50")}, {m_slowest, tr("p99")}}));
    card->body()->addWidget(m_changes);
    return card;
}

void ReplicationPanel::addReplicaActions() {
    const auto isOut = [this](const QString& name) {
        return std::ranges::find(m_shownReplicas, name, &api::ReplicaReport::name)->state ==
               api::ReplicaState::TakenOut;
    };
    m_replicas->addRowAction({"takeOut", icon("pause-circle"), tr("&Take the replica out"), tr("Take out"),
                              [this](const QString& name) {
                                  m_client.takeReplicaOut(name, true, this,
                                                          announcing(tr("Took %1 out.").arg(name)));
                              },
                              std::not_fn(isOut)});
    m_replicas->addRowAction({"putBack", icon("play-circle"), tr("&Put the replica back"), tr("Put back"),
                              [this](const QString& name) {
                                  m_client.takeReplicaOut(name, false, this,
                                                          announcing(tr("Put %1 back.").arg(name)));
                              },
                              isOut});
    addActions(m_replicas->actions());
}

void ReplicationPanel::addNodeActions() {
    const auto node = [this](const QString& id) {
        return *std::ranges::find(m_shownNodes, id, &api::NodeReport::id);
    };
    m_nodes->addRowAction({"drain", icon("pause-circle"), tr("&Drain the node…"), tr("Drain…"),
                           [this](const QString& id) { confirmDrain(id); },
                           [node](const QString& id) { return node(id).state && !node(id).drained; }});
    m_nodes->addRowAction({"resume", icon("play-circle"), tr("&Resume the node"), tr("Resume"),
                           [this](const QString& id) {
                               m_client.drainNode(id, false, this, announcing(tr("Resumed %1.").arg(id)));
                           },
                           [node](const QString& id) { return node(id).drained; }});
    m_nodes->addRowAction({"forget", icon("trash3"), tr("&Forget the node…"), tr("Forget…"),
                           [this](const QString& id) { confirmForget(id); },
                           [node](const QString& id) { return !node(id).hasLease && !node(id).answering; }});
    addActions(m_nodes->actions());
}

void ReplicationPanel::confirmDrain(const QString& id) {
    const bool isLast = std::ranges::none_of(m_shownNodes, [&](const api::NodeReport& node) {
        return node.id != id && node.state == api::NodeState::Ready;
    });
    QString consequence =
        tr("Its /readyz answers 503, so a load balancer stops sending it visitors, until you "
           "resume or restart it. It still answers those who reach it.");
    if (isLast) consequence += u' ' + tr("No other node is serving.");
    const Dialog* dialog = Dialog::confirm(this, tr("Drain %1?").arg(id), consequence, tr("Drain"));
    connect(dialog, &QDialog::accepted, this,
            [this, id] { m_client.drainNode(id, true, this, announcing(tr("Drained %1.").arg(id))); });
}

void ReplicationPanel::confirmForget(const QString& id) {
    const Dialog* dialog =
        Dialog::confirm(this, tr("Forget %1?").arg(id),
                        tr("Do this only if you know that it is dead. Changes will be confirmed without it, "
                           "so if it is merely "
                           "cut off, it may go on serving a link that you were told is revoked."),
                        tr("Forget"));
    connect(dialog, &QDialog::accepted, this, [this, id] {
        m_client.forgetNode(id, this, [this, id](const Result<api::Empty>& forgotten) {
            if (forgotten)
                announce(Tone::Good, tr("Forgot %1.").arg(id));
            else
                announce(Tone::Bad, forgotten.error().detail);
        });
    });
}

QList<Notice> ReplicationPanel::showReport(const api::ReplicationReport& report) {
    const api::PrimaryReport& primary = report.primary;
    setSubtitle(tr("%1 at %2  ·  Last change: %3")
                    .arg(BackendText::engine(primary.engine), primary.name,
                         primary.position ? Format::count(*primary.position) : Format::unknown()));
    m_topology->setReport(report);
    m_backup->setStatus(report.backup);
    showReplicas(report);

    m_shownNodes = report.nodes;
    QList<Row> nodes;
    for (const api::NodeReport& node : report.nodes) nodes << ReplicationText::row(node, report);
    m_nodes->setRows(nodes);
    m_nodes->setNote(report.scope.alone ? tr("Any others are unknown") : QString());

    m_median->setText(Format::latency(report.confirmation.p50Ms));
    m_slowest->setText(Format::latency(report.confirmation.p99Ms));
    m_changes->setText(tr("%1 confirmed and %2 not, %3")
                           .arg(Format::count(report.confirmed), Format::count(report.unconfirmed),
                                Format::inTheLast(Duration(report.spanMs))));
    return problemsOf(report);
}

void ReplicationPanel::showReplicas(const api::ReplicationReport& report) {
    constexpr std::array tones{Tone::Accent, Tone::Violet, Tone::Teal, Tone::Warning, Tone::Good};
    m_shownReplicas = report.replicas;
    QList<Row> rows;
    std::vector<Graph::Line> times;
    std::vector<Graph::Line> sizes;
    for (const api::ReplicaReport& replica : report.replicas) {
        const Tone tone = tones.at(times.size() % tones.size());
        rows << ReplicationText::row(replica);
        times.push_back({"lag_ms " + replica.name, replica.name, tone, true});
        sizes.push_back({"lag_bytes " + replica.name, replica.name, tone, true});
    }
    m_replicas->setRows(rows);
    m_lagTime->setLines(times);
    m_lagBytes->setLines(sizes);
    if (const auto own = std::ranges::find(report.nodes, true, &api::NodeReport::answering);
        own != report.nodes.end())
        m_replicas->setNote(tr("As %1 sees them").arg(own->id));

    m_replicas->setHidden(rows.isEmpty());
    m_lagCard->setHidden(rows.isEmpty());
    m_noReplica->parentWidget()->setVisible(rows.isEmpty());
    if (report.primary.engine == "sqlite")
        m_noReplica->explain(
            icon("database"), tr("One file, and no replica"),
            tr("SQLite keeps every link in one file, which one node serves, so nothing can lag. "
               "To add a replica, run on PostgreSQL: set database.url to the primary, and "
               "database.replicas to its streaming replicas."));
    else
        m_noReplica->explain(icon("database"), tr("No replica"),
                             tr("Every read that no cache answers goes to the primary. To add a replica, set "
                                "database.replicas to the URL of a streaming replica."));
}

QList<Notice> ReplicationPanel::problemsOf(const api::ReplicationReport& report) {
    QList<Notice> problems;
    if (report.primary.error) problems << Notice{Tone::Bad, *report.primary.error};
    if (report.backup && report.backup->error)
        problems << Notice{Tone::Bad, tr("The latest backup failed. %1").arg(*report.backup->error)};
    for (const api::ReplicaReport& replica : report.replicas) {
        if (replica.error)
            problems << Notice{Tone::Bad, *replica.error};
        else if (replica.state == api::ReplicaState::Lagging)
            problems << Notice{Tone::Warning, tr("Replica %1 has fallen behind, and is not read until it has "
                                                 "caught up.")
                                                  .arg(replica.name)};
    }
    for (const api::NodeReport& node : report.nodes)
        if (!node.state && !node.hasLease)
            problems << Notice{
                Tone::Warning,
                tr("Node %1 has been silent since %2, so changes can't be confirmed. If it is dead, "
                   "forget it.")
                    .arg(node.id, Format::recent(node.lastSeenAt))};
    return problems;
}

} // namespace waypost::ui
