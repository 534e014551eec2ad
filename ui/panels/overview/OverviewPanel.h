#pragma once

#include "server/client/Client.h"
#include "ui/kit/Poller.h"
#include "ui/panels/Panel.h"

namespace waypost::ui {

class Banner;
class Graph;
class SpanChoice;
class StatTile;
class TopLinks;

// Is it healthy, and how busy?
class OverviewPanel : public Panel {
    Q_OBJECT

public:
    explicit OverviewPanel(Client& client);

    void setStale(bool stale) override;

signals:
    void linkChosen(const QString& shortUrl);
    void newLinkWanted();

private:
    QLayout* buildTiles();
    QLayout* buildGraphs();
    QWidget* addGraph(const QString& name, Graph* graph);
    void ask(Poller::Ticket ticket);
    void showOverview(const api::Overview& overview);
    void showProblems(const QStringList& outages, const QStringList& alerts);

    Client& m_client;
    SpanChoice* m_span;
    QVBoxLayout* m_problems;
    QList<Banner*> m_banners;
    QWidget* m_figures;
    StatTile* m_rate;
    StatTile* m_clicks;
    StatTile* m_latency;
    StatTile* m_hitRate;
    StatTile* m_turnedAway;
    QList<Graph*> m_graphs;
    TopLinks* m_topLinks;
    Poller m_poller;
};

} // namespace waypost::ui
