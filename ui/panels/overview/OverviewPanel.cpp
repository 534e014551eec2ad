#include "ui/panels/overview/OverviewPanel.h"

#include "ui/kit/Banner.h"
#include "ui/kit/Graph.h"
#include "ui/kit/Icons.h"
#include "ui/kit/SpanChoice.h"
#include "ui/kit/StatTile.h"
#include "ui/models/BackendText.h"
#include "ui/panels/overview/TopLinks.h"

#include <QGridLayout>

namespace waypost::ui {
using namespace std::chrono_literals;

OverviewPanel::OverviewPanel(Client& client)
    : Panel("overview", tr("Overview"), icon("speedometer2")), m_client(client), m_span(new SpanChoice),
      m_problems(column(nullptr, spacing::near)), m_figures(new QWidget),
      m_rate(new StatTile("rate", tr("Redirects per second"))),
      m_clicks(new StatTile("clicks", tr("Clicks"))), m_latency(new StatTile("latency", tr("Latency, p99"))),
      m_hitRate(new StatTile("hitRate", tr("Cache hit rate"))),
      m_turnedAway(new StatTile("turnedAway", tr("Not redirected"))), m_topLinks(new TopLinks),
      m_poller(this, 1s, [this](Poller::Ticket ticket) { ask(ticket); }) {
    m_latency->setToolTip(tr("The time that the server takes to answer a visitor, without the network"));
    header()->addWidget(m_span);
    auto* figures = column(m_figures, spacing::gap);
    figures->addLayout(buildTiles());
    figures->addLayout(buildGraphs(), 1);
    body()->addLayout(m_problems);
    body()->addWidget(scrolling(m_figures), 1);

    connect(m_span, &Segments::changed, &m_poller, &Poller::pollNow);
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

    auto* grid = new QGridLayout;
    grid->setSpacing(spacing::gap);
    grid->addWidget(addGraph("trafficGraph", traffic), 0, 0, 1, 2);
    grid->addWidget(addGraph("latencyGraph", latency), 1, 0);
    grid->addWidget(addGraph("hitRateGraph", hitRate), 1, 1);
    grid->addWidget(m_topLinks, 0, 2, 2, 1);
    m_topLinks->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    grid->setRowStretch(0, 5);
    grid->setRowStretch(1, 4);
    grid->setColumnStretch(0, 3);
    grid->setColumnStretch(1, 3);
    grid->setColumnStretch(2, 2);
    return grid;
}

QWidget* OverviewPanel::addGraph(const QString& name, Graph* graph) {
    graph->setObjectName(name);
    m_graphs << graph;
    return new Card({graph});
}

void OverviewPanel::setStale(bool stale) {
    m_figures->setDisabled(stale);
}

void OverviewPanel::ask(Poller::Ticket ticket) {
    m_client.overview({m_span->span()}, this, [this, ticket](const Result<api::Overview>& overview) {
        if (!m_poller.accept(ticket)) return;
        setStale(!overview);
        if (overview)
            showOverview(*overview);
        else if (overview.error().kind != ErrorKind::Unreachable) // the window reports silence
            showProblems({overview.error().detail}, {});
    });
}

void OverviewPanel::showOverview(const api::Overview& overview) {
    const Duration uptime = overview.now - overview.startedAt;
    setSubtitle(tr("Node %1  ·  Up for %2  ·  Open connections: %3")
                    .arg(overview.nodeId, Format::span(uptime), Format::count(overview.connections)));

    const auto& totals = overview.totals;
    // The server knows nothing of the visits before its start.
    const Duration span(overview.spanMs);
    const QString inSpan = uptime < span ? tr("since the start") : Format::inTheLast(span);
    m_rate->setFigure(Format::number(overview.rates.redirected), tr("right now"));
    m_clicks->setFigure(Format::count(overview.clicks), inSpan);
    m_latency->setFigure(Format::latency(overview.latency.p99Ms),
                         overview.latency.p50Ms ? tr("median %1").arg(Format::latency(overview.latency.p50Ms))
                                                : inSpan);
    m_hitRate->setFigure(Format::percent(overview.hitRate), inSpan);
    m_turnedAway->setFigure(Format::count(totals.notFound + totals.gone + totals.unavailable), inSpan);
    m_turnedAway->setToolTip(tr("Not found (404): %1\nGone (410): %2\nUnavailable (503): %3")
                                 .arg(Format::count(totals.notFound), Format::count(totals.gone),
                                      Format::count(totals.unavailable)));
    for (Graph* graph : std::as_const(m_graphs)) graph->setSeries(overview.series);
    m_topLinks->setLinks(overview.topLinks);

    QStringList outages;
    for (const api::Backend& backend : overview.backends)
        if (!backend.healthy)
            outages << tr("%1 has been failing since %2. %3")
                           .arg(BackendText::name(backend), Format::recent(backend.since),
                                backend.error.value_or(QString()));
    QStringList alerts;
    for (const api::Alert& alert : overview.alerts)
        alerts << tr("Since %1: %2").arg(Format::recent(alert.since), alert.detail);
    showProblems(outages, alerts);
}

void OverviewPanel::showProblems(const QStringList& outages, const QStringList& alerts) {
    const QStringList problems = outages + alerts;
    while (m_banners.size() > problems.size()) delete m_banners.takeLast();
    while (m_banners.size() < problems.size())
        m_problems->addWidget(m_banners.emplaceBack(new Banner("problem")));
    for (qsizetype i = 0; i < problems.size(); ++i)
        m_banners.at(i)->showMessage(i < outages.size() ? Tone::Bad : Tone::Warning, problems.at(i));
}

} // namespace waypost::ui
