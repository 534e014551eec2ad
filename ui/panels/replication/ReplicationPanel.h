#pragma once

#include "ui/panels/ReportPanel.h"

namespace waypost::ui {

class BackupCard;
class EmptyState;
class Graph;
class TableCard;
class Topology;

// How far behind is each replica and node?
class ReplicationPanel : public ReportPanel {
    Q_OBJECT

public:
    explicit ReplicationPanel(Client& client);

private:
    QWidget* buildLagGraphs();
    QWidget* buildConfirmations();
    void addReplicaActions();
    void addNodeActions();
    void confirmDrain(const QString& id);
    void confirmForget(const QString& id);
    QList<Notice> showReport(const api::ReplicationReport& report);
    void showReplicas(const api::ReplicationReport& report);
    static QList<Notice> problemsOf(const api::ReplicationReport& report);

    Client& m_client;
    std::vector<api::ReplicaReport> m_shownReplicas;
    std::vector<api::NodeReport> m_shownNodes;
    Topology* m_topology;
    TableCard* m_replicas;
    TableCard* m_nodes;
    BackupCard* m_backup;
    EmptyState* m_noReplica;
    Graph* m_lagTime = nullptr;
    Graph* m_lagBytes = nullptr;
    QWidget* m_lagCard = nullptr;
    Label* m_changes;
    Label* m_median;
    Label* m_slowest;
};

} // namespace waypost::ui
