#include "ui/panels/outbox/OutboxPanel.h"

#include "ui/kit/Dialog.h"
#include "ui/kit/EmptyState.h"
#include "ui/kit/Format.h"
#include "ui/kit/Graph.h"
#include "ui/kit/Icons.h"
#include "ui/kit/RowView.h"
#include "ui/kit/Segments.h"
#include "ui/models/OutboxText.h"
#include "ui/panels/outbox/ChannelTable.h"
#include "ui/panels/outbox/DeliveryDetails.h"
#include "ui/panels/outbox/DeliveryTable.h"

#include <QStackedWidget>

namespace waypost::ui {
namespace {

constexpr int noticesPage = 0;
constexpr int channelsPage = 1;

Label* figure(const QString& name) {
    auto* label = new Label(Format::unknown(), TextStyle::Title);
    label->setObjectName(name);
    return label;
}

QWidget* graphCard(const QString& name, QLayout* figures, const Graph::Spec& spec) {
    auto* graph = new Graph(spec);
    graph->setObjectName(name);
    auto* card = new Card({}, spacing::gap - 2);
    card->body()->setSpacing(spacing::tight);
    card->body()->addLayout(figures);
    card->body()->addWidget(graph, 1);
    card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return card;
}

} // namespace

OutboxPanel::OutboxPanel(Client& client)
    : ReportPanel("outbox", tr("Outbox"), icon("send")), m_client(client), m_waiting(figure("waiting")),
      m_dead(figure("dead")), m_oldest(figure("oldest")), m_delivered(figure("delivered")),
      m_failed(figure("failed")), m_page(new Segments("outboxPage", {tr("Notices"), tr("Channels")})),
      m_deliveries(new DeliveryTable), m_details(new DeliveryDetails(client)),
      m_channels(new ChannelTable(client)),
      m_retryDead(new QAction(icon("arrow-repeat"), tr("Retry a&ll dead…"), this)),
      m_discardDead(new QAction(icon("trash3"), tr("Dis&card all dead…"), this)) {
    m_retryDead->setObjectName("retryDead");
    m_retryDead->setIconText(tr("Retry all dead…"));
    m_retryDead->setEnabled(false);
    m_discardDead->setObjectName("discardDead");
    m_discardDead->setIconText(tr("Discard all dead…"));
    m_discardDead->setEnabled(false);
    auto* buttons = row(nullptr, spacing::near - 2);
    QPushButton* discard = buttonFor(m_discardDead);
    discard->hide(); // until it is of use, the subtitle needs the room
    connect(m_discardDead, &QAction::enabledChanged, discard, &QWidget::setVisible);
    buttons->addWidget(buttonFor(m_retryDead));
    buttons->addWidget(discard);
    header()->insertLayout(1, buttons);
    header()->insertWidget(2, m_page);
    figures()->addLayout(buildGraphs(), 1);
    figures()->addWidget(buildPages(), 2);

    addActions(m_details->actions());
    addActions({m_retryDead, m_discardDead});
    addAction(QString())->setSeparator(true);
    addActions(m_channels->actions());
    m_deliveries->view()->addActions(m_details->actions());
    connectParts();

    const auto request = [this](Client& server, const api::ReportQuery& report, QObject* owner,
                                Client::Done<api::OutboxReport> done) {
        api::OutboxQuery wanted = m_deliveries->query();
        wanted.report = report;
        server.outboxReport(wanted, owner, std::move(done));
    };
    follow(client, request, &OutboxPanel::showReport);
}

QLayout* OutboxPanel::buildGraphs() {
    const QString nothing = tr("Nothing measured yet");
    m_delivered->setToolTip(tr("Attempts in the span that succeeded"));
    m_failed->setToolTip(tr("Attempts in the span that failed"));
    auto* cards = row(nullptr, spacing::gap);
    cards->addWidget(
        graphCard("depthGraph", figureRow({{m_waiting, tr("waiting")}, {m_dead, tr("dead")}}),
                  {.title = tr("Depth"),
                   .lines = {{"waiting", tr("Waiting"), Tone::Accent, true}, {"dead", tr("Dead"), Tone::Bad}},
                   .formatValue = Format::number,
                   .formatAxis = Format::compact,
                   .leastTop = 2,
                   .emptyText = nothing}),
        1);
    cards->addWidget(graphCard("ageGraph", figureRow({{m_oldest, tr("longest wait")}}),
                               {.title = tr("Age of the oldest"),
                                .lines = {{"oldest_age_ms", tr("Age"), Tone::Warning, true}},
                                .formatValue = Format::lag,
                                .leastTop = 2000,
                                .emptyText = tr("Nothing waited in this span")}),
                     1);
    cards->addWidget(graphCard("attemptGraph",
                               figureRow({{m_delivered, tr("delivered")}, {m_failed, tr("failed")}}),
                               {.title = tr("Per second"),
                                .lines = {{"deliveries", tr("Delivered"), Tone::Good, true},
                                          {"failures", tr("Failed"), Tone::Bad}},
                                .formatValue = Format::number,
                                .formatAxis = Format::compact,
                                .leastTop = 2,
                                .emptyText = nothing}),
                     1);
    return cards;
}

QWidget* OutboxPanel::buildPages() {
    auto* notices = new QWidget;
    auto* sides = row(notices, spacing::gap);
    sides->addWidget(m_deliveries, 1);
    sides->addWidget(m_details);
    m_details->setFixedWidth(fontMetrics().height() * 19);
    m_details->hide();

    auto* pages = new QStackedWidget;
    pages->insertWidget(noticesPage, notices);
    pages->insertWidget(channelsPage, m_channels);
    pages->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    pages->setMinimumHeight(fontMetrics().height() * 15);
    connect(m_page, &Segments::changed, pages, [this, pages] { pages->setCurrentIndex(m_page->current()); });
    return pages;
}

void OutboxPanel::connectParts() {
    connect(m_retryDead, &QAction::triggered, this, &OutboxPanel::retryDead);
    connect(m_discardDead, &QAction::triggered, this, &OutboxPanel::discardDead);
    connect(m_deliveries, &DeliveryTable::queryChanged, this, &OutboxPanel::refresh);
    connect(m_deliveries, &TableCard::rowSelected, m_details, &DeliveryDetails::follow);
    connect(m_deliveries->emptyState(), &EmptyState::actionChosen, m_channels, &ChannelTable::addWebhook);
    connect(m_details, &DeliveryDetails::finished, this, &OutboxPanel::announce);
    connect(m_channels, &ChannelTable::finished, this, &OutboxPanel::announce);
    connect(m_channels, &ChannelTable::wantsToBeShown, this, [this] {
        emit wantsToBeShown();
        m_page->setCurrent(channelsPage);
    });
    connect(m_channels, &ChannelTable::testQueued, this, [this](const QString& id) {
        m_page->setCurrent(noticesPage);
        m_deliveries->reveal(id);
        m_details->follow(id);
    });
}

api::RetryDead OutboxPanel::chosenDead() const {
    const QString channel = m_page->current() == noticesPage ? m_deliveries->query().channel : QString();
    return {channel.isEmpty() ? std::nullopt : std::optional(channel)};
}

Client::Done<api::Retried> OutboxPanel::announcingCount(const QString& sentence) {
    return [this, sentence](const Result<api::Retried>& notices) {
        if (notices)
            announce(notices->count > 0 ? Tone::Good : Tone::Warning,
                     sentence.arg(Format::count(notices->count)));
        else
            announce(Tone::Bad, notices.error().detail);
    };
}

void OutboxPanel::retryDead() {
    emit wantsToBeShown();
    const api::RetryDead dead = chosenDead();
    auto* question = Dialog::confirm(
        this,
        dead.channel ? tr("Retry every dead notice of %1?").arg(*dead.channel)
                     : tr("Retry every dead notice?"),
        tr("They are sent again at once, however old they are. Those of a disabled webhook stay dead."),
        tr("Retry"));
    connect(question, &QDialog::accepted, this, [this, dead] {
        m_client.retryDead(dead, this, announcingCount(tr("Dead notices queued again: %1.")));
    });
}

void OutboxPanel::discardDead() {
    emit wantsToBeShown();
    const api::RetryDead dead = chosenDead();
    auto* question =
        Dialog::confirm(this,
                        dead.channel ? tr("Discard every dead notice of %1?").arg(*dead.channel)
                                     : tr("Discard every dead notice?"),
                        tr("They will never be delivered. This can't be undone."), tr("Discard"));
    connect(question, &QDialog::accepted, this, [this, dead] {
        m_client.discardDead(dead, this, announcingCount(tr("Dead notices discarded: %1.")));
    });
}

QList<Notice> OutboxPanel::showReport(const api::OutboxReport& report) {
    setSubtitle(OutboxText::summary(report));
    m_waiting->setText(report.pending && report.retrying ? Format::count(*report.pending + *report.retrying)
                                                         : Format::unknown());
    m_dead->setText(OutboxText::count(report.dead));
    m_oldest->setText(report.oldestAgeMs ? Format::span(Duration(*report.oldestAgeMs)) : Format::unknown());
    m_delivered->setText(Format::count(report.deliveries));
    m_failed->setText(Format::count(report.failures));
    for (QAction* action : {m_retryDead, m_discardDead}) action->setEnabled(report.dead > 0);

    m_details->setVisible(!report.error && (!report.items.empty() || m_deliveries->query().state));
    m_deliveries->showReport(report);
    m_channels->showReport(report);
    return problemsOf(report);
}

QList<Notice> OutboxPanel::problemsOf(const api::OutboxReport& report) {
    if (report.error) return {{Tone::Bad, *report.error}};
    QList<Notice> problems = pausesOf(report);
    const auto showDead = [this] {
        m_page->setCurrent(noticesPage);
        m_deliveries->showOnly(api::DeliveryState::Dead);
    };
    if (report.dead > 0)
        problems << Notice{Tone::Bad,
                           tr("Some notices are dead: they are sent only if you retry them."),
                           {tr("Show them"), showDead}};
    return problems;
}

QList<Notice> OutboxPanel::pausesOf(const api::OutboxReport& report) {
    QList<Notice> problems;
    for (const api::Channel& channel : report.channels)
        if (channel.paused && channel.enabled)
            problems << Notice{
                Tone::Warning,
                tr("%1 is paused, so its notices are queued and not sent.").arg(OutboxText::name(channel)),
                {tr("Resume"), [this, name = channel.name] { m_channels->setPaused(name, false); }}};
    if (problems.size() <= 2) return problems;
    return {{Tone::Warning,
             tr("%Ln channels are paused, so their notices are queued and not sent.", nullptr,
                static_cast<int>(problems.size())),
             {tr("Show channels"), [this] { m_page->setCurrent(channelsPage); }}}};
}

} // namespace waypost::ui
