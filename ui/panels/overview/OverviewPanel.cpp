#include "ui/panels/overview/OverviewPanel.h"

#include "ui/kit/Graph.h"
#include "ui/kit/Icons.h"
#include "ui/kit/StatTile.h"
#include "ui/models/AlertText.h"
#include "ui/models/BackendText.h"
#include "ui/panels/overview/TopLinks.h"

#include <QGridLayout>

namespace waypost::ui {

OverviewPanel::OverviewPanel(Client& client)
    : ReportPanel("overview", tr("Overview"), icon("speedometer2")),
      m_rate(new StatTile("rate", tr("Redirects per second"))),
      m_clicks(new StatTile("clicks", tr("Clicks"))), m_latency(new StatTile("latency", tr("Latency, p99"))),
      m_hitRate(new StatTile("hitRate", tr("Cache hit rate"))),
      m_turnedAway(new StatTile("turnedAway", tr("Not redirected"))), m_topLinks(new TopLinks) {
    m_latency->setToolTip(tr("The time that the server takes to answer a visitor, without the network"));
    figures()->addLayout(buildTiles());
    figures()->addLayout(buildGraphs(), 1);

    follow(client, &Client::overview, &OverviewPanel::showOverview);
    connect(m_topLinks, &TopLinks::linkChosen, this, &OverviewPanel::linkChosen);
    connect(m_topLinks, &TopLinks::newLinkWanted, this, &OverviewPanel::newLinkWanted);
}

QLayout* OverviewPanel::buildTiles() {
    auto* tiles = row(nullptr, spacing::gap);
    for (StatTile* tile : {m_rate, m_clicks, m_latency, m_hitRate, m_turnedAway}) tiles->addWidget(tile, 1);
    return tiles;
}

QLayout* OverviewPanel::buildGraphs() {
    auto* traffic = new Graph({
        .title = tr("Visits per second"),
        .lines = {{"redirected", tr("3xx Redirected"), Tone::Accent, true},
                  {"not_found", tr("404 Not found"), Tone::Warning},
                  {"gone", tr("410 Gone"), Tone::Violet},
                  {"limited", tr("429 Limited"), Tone::Teal},
                  {"unavailable", tr("503 Unavailable"), Tone::Bad}},
        .formatValue = Format::number,
        .formatAxis = Format::compact,
        .leastTop = 2,
        .emptyText = tr("Nothing measured yet"),
    });
    auto* latency = new Graph({
        .title = tr("Latency"),
        .lines = {{"p50_ms", tr("p50"), Tone::Teal},
                  {"p90_ms", tr("p90"), Tone::Accent},
                  {"p99_ms", tr("p99"), Tone::Violet}},
        .formatValue = Format::latency,
        .emptyText = tr("No visits to time in this span"),
    });
    auto* hitRate = new Graph({
        .title = tr("Cache hit rate"),
        .lines = {{"hit_rate", tr("Hit rate"), Tone::Good, true}},
        .formatValue = Format::percent,
        .leastTop = 1,
        .emptyText = tr("No look-ups in this span"),
    });

    traffic->setObjectName("trafficGraph");
    latency->setObjectName("latencyGraph");
    hitRate->setObjectName("hitRateGraph");

    auto* grid = new QGridLayout;
    grid->setSpacing(spacing::gap);
    grid->addWidget(new Card({traffic}), 0, 0, 1, 2);
    grid->addWidget(new Card({latency}), 1, 0);
    grid->addWidget(new Card({hitRate}), 1, 1);
    grid->addWidget(m_topLinks, 0, 2, 2, 1);
    m_topLinks->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    grid->setRowStretch(0, 5);
    grid->setRowStretch(1, 4);
    grid->setColumnStretch(0, 3);
    grid->setColumnStretch(1, 3);
    grid->setColumnStretch(2, 2);
    return grid;
}

QList<Notice> OverviewPanel::showOverview(const api::Overview& overview) {
    const Duration uptime = overview.now - overview.startedAt;
    const bool isFleet = !overview.scope.node && overview.scope.nodes.size() > 1;
    const QString subject = isFleet ? tr("%Ln nodes", nullptr, static_cast<int>(overview.scope.nodes.size()))
                                    : tr("Node %1  ·  Up for %2").arg(overview.nodeId, Format::span(uptime));
    setSubtitle(tr("%1  ·  Open connections: %2").arg(subject, Format::count(overview.connections)));

    const auto& totals = overview.totals;
    // A server knows nothing of the visits before its start, but a fleet may.
    const Duration span(overview.spanMs);
    const QString inSpan = uptime < span && !isFleet ? tr("since the start") : Format::inTheLast(span);
    m_rate->setFigure(Format::number(overview.rates.redirected), tr("right now"));
    m_clicks->setFigure(Format::count(overview.clicks), inSpan);
    m_latency->setFigure(Format::latency(overview.latency.p99Ms),
                         overview.latency.p50Ms ? tr("median %1").arg(Format::latency(overview.latency.p50Ms))
                                                : inSpan);
    m_hitRate->setFigure(Format::percent(overview.hitRate), inSpan);
    m_turnedAway->setFigure(
        Format::count(totals.notFound + totals.gone + totals.limited + totals.unavailable), inSpan);
    m_turnedAway->setToolTip(
        tr("Not found (404): %1\nGone (410): %2\nLimited (429): %3\nUnavailable (503): %4")
            .arg(Format::count(totals.notFound), Format::count(totals.gone), Format::count(totals.limited),
                 Format::count(totals.unavailable)));
    m_topLinks->setLinks(overview.topLinks);
    return problemsOf(overview);
}

QList<Notice> OverviewPanel::problemsOf(const api::Overview& overview) {
    QList<Notice> problems;
    for (const api::Alert& alert : overview.alerts) {
        const auto backend = std::ranges::find(overview.backends, alert.key, [](const api::Backend& it) {
            return QString("backend:" + it.name);
        });
        if (backend != overview.backends.end())
            problems << Notice{Tone::Bad,
                               BackendText::outage(BackendText::name(*backend), alert.since, alert.detail),
                               offerToOpen(alert.panel)};
        else
            problems << Notice{Tone::Warning,
                               tr("%1, since %2. %3")
                                   .arg(AlertText::title(alert), Format::recent(alert.since), alert.detail),
                               offerToOpen(alert.panel)};
    }
    return problems;
}

Offer OverviewPanel::offerToOpen(api::Panel panel) {
    if (panel == api::Panel::Overview) return {};
    return {AlertText::opening(panel), [this, panel] { emit otherPanelWanted(nameOf(panel)); }};
}

} // namespace waypost::ui
