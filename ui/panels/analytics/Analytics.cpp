#include "ui/panels/analytics/Analytics.h"

#include "ui/kit/DropDown.h"
#include "ui/kit/Format.h"
#include "ui/kit/SaveDialog.h"
#include "ui/kit/Segments.h"
#include "ui/kit/Toast.h"
#include "ui/models/LinkText.h"
#include "ui/models/StatsText.h"
#include "ui/panels/analytics/Ranking.h"

#include <QTimeZone>

namespace waypost::ui {
namespace {

constexpr std::array spanDays{1, 7, 30, 90, 365};
constexpr int linkRole = Qt::UserRole;
constexpr int tagRole = Qt::UserRole + 1;

// A zone that is given by rules and has no name counts as its present offset.
QString localZone() {
    const QByteArray name = QTimeZone::systemTimeZoneId();
    return QString::fromUtf8(QTimeZone::isTimeZoneIdAvailable(name)
                                 ? name
                                 : QTimeZone(QDateTime::currentDateTime().offsetFromUtc()).id());
}

} // namespace

Analytics::Analytics(Client& client, Toast* toast)
    : m_client(client), m_toast(toast), m_subjects(new ChoiceBox),
      m_span(
          new Segments("days", {tr("Today"), tr("7 days"), tr("30 days"), tr("90 days"), tr("1 year")}, 2)),
      m_interval(new Segments("interval", {tr("By hour"), tr("By day")}, 1)),
      m_export(button("exportStats", u' ' + tr("Save CSV…"))), m_problem(new Banner("statsProblem")),
      m_figures(new QWidget), m_graph(new Graph({.title = tr("Clicks over time"),
                                                 .lines = {{"clicks", tr("Clicks")}},
                                                 .formatValue = Format::number,
                                                 .formatAxis = Format::compact,
                                                 .leastTop = 4,
                                                 .emptyText = tr("No clicks in this span")})),
      m_clicks(new Label(Format::unknown(), TextStyle::Figure)), m_zone(new Label({}, TextStyle::Caption)),
      m_poller(this, std::chrono::seconds(3), [this](Poller::Ticket ticket) { ask(ticket); }) {
    setObjectName("analytics");
    m_graph->setObjectName("clickGraph");
    auto* layout = column(this, spacing::gap);
    layout->addLayout(buildTools());
    layout->addWidget(m_problem);
    layout->addWidget(m_figures, 1);

    auto* grid = new QGridLayout(m_figures);
    grid->setSpacing(spacing::gap);
    grid->setContentsMargins({});
    addRankings(grid);
    const int lastColumn = grid->columnCount() - 1;
    grid->addWidget(new Card({m_graph}), 0, 0, 1, lastColumn);
    grid->addWidget(buildTotals(), 0, lastColumn);
    for (const int line : {0, 1}) grid->setRowStretch(line, 1);
    setTabOrder(m_export, m_graph);
    setFocusProxy(m_subjects);
    listSubjects();
    askAnew();
}

QLayout* Analytics::buildTools() {
    m_subjects->setObjectName("subject");
    m_subjects->setAccessibleName(tr("Links to count"));
    m_subjects->setFixedWidth(fontMetrics().height() * 14);
    m_span->setAccessibleName(tr("Span"));
    m_interval->setAccessibleName(tr("Interval"));
    m_export->setIcon(icon("download"));
    m_export->setIconSize({14, 14});
    connect(m_subjects, &QComboBox::currentIndexChanged, this, [this] {
        m_subject = {.link = m_subjects->currentData(linkRole).toString(),
                     .tag = m_subjects->currentData(tagRole).toString()};
        askAnew();
    });
    connect(m_span, &Segments::changed, this, &Analytics::askAnew);
    connect(m_interval, &Segments::changed, this, &Analytics::askAnew);
    connect(m_export, &QPushButton::clicked, this, &Analytics::exportCsv);

    auto* tools = row(nullptr, spacing::near + 2);
    tools->addWidget(m_subjects);
    tools->addWidget(m_span);
    tools->addWidget(m_interval);
    tools->addStretch();
    tools->addWidget(m_export);
    return tools;
}

QWidget* Analytics::buildTotals() {
    m_clicks->setObjectName("statsClicks");
    m_zone->setObjectName("statsZone");
    auto* card = new Card({new Label(tr("Clicks"), TextStyle::Strong), m_clicks, m_zone});
    card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    card->body()->setSpacing(spacing::tight);
    card->body()->addStretch();
    card->body()->addWidget(frame("rule"));
    card->body()->addStretch();
    auto* heading = new Label(tr("Counted apart"), TextStyle::Strong);
    heading->setToolTip(plainToolTip(tr("These were redirected too, but are no clicks.")));
    card->body()->addWidget(heading);
    const auto add = [&](qint64 api::CountedApart::* count, const QString& name, const QString& caption) {
        auto* value = new Label(Format::unknown());
        value->setObjectName(name);
        auto* line = row(nullptr, spacing::near);
        line->addWidget(new Label(caption, TextStyle::Muted), 1);
        line->addWidget(value);
        card->body()->addLayout(line);
        m_apart.emplaceBack(count, value);
    };
    add(&api::CountedApart::bots, "bots", tr("Bots"));
    add(&api::CountedApart::previews, "previews", tr("Link previews"));
    add(&api::CountedApart::prefetches, "prefetches", tr("Prefetches"));
    add(&api::CountedApart::heads, "heads", tr("HEAD requests"));
    return card;
}

void Analytics::addRankings(QGridLayout* grid) {
    auto* countries = new Ranking("countries", tr("Countries"), StatsText::country);
    countries->setHint(tr("Only a trusted proxy can name a visitor's country."));
    m_rankings = {{&api::Stats::referrers, new Ranking("referrers", tr("Referrers"), StatsText::source)},
                  {&api::Stats::browsers, new Ranking("browsers", tr("Browsers"), StatsText::source)},
                  {&api::Stats::systems, new Ranking("systems", tr("Systems"), StatsText::source)},
                  {&api::Stats::devices, new Ranking("devices", tr("Devices"), StatsText::device)},
                  {&api::Stats::countries, countries}};
    for (int place = 0; place < m_rankings.size(); ++place) {
        grid->addWidget(m_rankings.at(place).second, 1, place);
        grid->setColumnStretch(place, 1);
    }
}

void Analytics::setTags(const QStringList& tags) {
    m_tags = tags;
    listSubjects();
}

void Analytics::showLink(const QString& name) {
    m_link = name;
    m_subject = {.link = name};
    listSubjects();
    askAnew();
}

void Analytics::showTag(const QString& tag) {
    m_subject = {.tag = tag};
    listSubjects();
    askAnew();
}

void Analytics::listSubjects() {
    const QSignalBlocker unchanged(m_subjects);
    const auto add = [this](const QString& text, const QString& link, const QString& tag) {
        const int place = m_subjects->count();
        m_subjects->addItem(text);
        m_subjects->setItemData(place, link, linkRole);
        m_subjects->setItemData(place, tag, tagRole);
        if (link == m_subject.link && tag == m_subject.tag) m_subjects->setCurrentIndex(place);
    };
    QStringList tags = m_tags;
    if (!m_subject.tag.isEmpty() && !tags.contains(m_subject.tag)) tags.prepend(m_subject.tag);
    m_subjects->clear();
    add(tr("All links"), {}, {});
    if (!m_link.isEmpty()) add(LinkText::path(m_link), m_link, {});
    for (const QString& tag : std::as_const(tags)) add(tr("Tag: %1").arg(tag), {}, tag);
}

// Until the answer comes, the figures are another question's, and greyed.
void Analytics::askAnew() {
    const int days = spanDays.at(static_cast<std::size_t>(m_span->current()));
    m_interval->setVisible(days > 1 && days <= 30); // beyond that, an hour is narrower than a pixel
    m_stats.reset();
    m_export->setEnabled(false);
    m_figures->setEnabled(false);
    m_poller.pollNow();
}

api::StatsQuery Analytics::query() const {
    const int days = spanDays.at(static_cast<std::size_t>(m_span->current()));
    const bool isHourly = m_interval->isHidden() ? days == 1 : m_interval->current() == 0;
    api::StatsQuery query = m_subject;
    query.interval = isHourly ? api::Interval::Hour : api::Interval::Day;
    query.from = QDate::currentDate().addDays(1 - days).toString(Qt::ISODate);
    query.to = QDate::currentDate().toString(Qt::ISODate);
    query.timeZone = localZone();
    return query;
}

void Analytics::ask(Poller::Ticket ticket) {
    m_client.stats(query(), this, [this, ticket](const Result<api::Stats>& stats) {
        if (!m_poller.accept(ticket)) return;
        m_figures->setEnabled(stats.has_value());
        m_problem->hide();
        if (stats)
            showStats(*stats);
        else if (stats.error().kind != ErrorKind::Unreachable) // the window reports silence
            m_problem->showMessage(Tone::Warning,
                                   tr("The clicks can't be read. %1").arg(stats.error().detail));
    });
}

void Analytics::showStats(const api::Stats& stats) {
    m_stats = stats;
    m_export->setEnabled(true);
    m_graph->setBars(StatsText::bars(stats, QDateTime::currentDateTime()));
    m_clicks->setText(Format::count(stats.clicks));
    m_zone->setText(tr("Times in %1").arg(stats.timeZone));
    for (const auto& [count, label] : std::as_const(m_apart))
        label->setText(Format::count(stats.apart.*count));
    for (const auto& [sources, ranking] : std::as_const(m_rankings)) ranking->setSources(stats.*sources);
}

void Analytics::exportCsv() {
    QStringList words{tr("clicks", "in a file's name"), m_subject.link, m_subject.tag,
                      QDate::currentDate().toString(Qt::ISODate)};
    words.removeAll(QString());
    (new SaveDialog({words.join(u'-'), "csv", m_stats->toCsv()}, this,
                    [this](Tone tone, const QString& text) { m_toast->pop(tone, text); }))
        ->open();
}

} // namespace waypost::ui
