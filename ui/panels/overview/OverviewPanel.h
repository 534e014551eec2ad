#pragma once

#include "ui/panels/ReportPanel.h"

namespace waypost::ui {

class StatTile;
class TopLinks;

// Is it healthy, and how busy?
class OverviewPanel : public ReportPanel {
    Q_OBJECT

public:
    explicit OverviewPanel(Client& client);

signals:
    void linkChosen(const QString& shortUrl);
    void newLinkWanted();

private:
    QLayout* buildTiles();
    QLayout* buildGraphs();
    QList<Notice> showOverview(const api::Overview& overview);
    QList<Notice> problemsOf(const api::Overview& overview);
    Offer offerToOpen(api::Panel panel);

    StatTile* m_rate;
    StatTile* m_clicks;
    StatTile* m_latency;
    StatTile* m_hitRate;
    StatTile* m_turnedAway;
    TopLinks* m_topLinks;
};

} // namespace waypost::ui
