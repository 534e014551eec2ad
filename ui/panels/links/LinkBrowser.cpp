#include "ui/panels/links/LinkBrowser.h"

#include "ui/kit/Banner.h"
#include "ui/kit/EmptyState.h"
#include "ui/kit/Icons.h"
#include "ui/models/LinkText.h"
#include "ui/panels/links/LinkTable.h"
#include "ui/panels/links/TagChoice.h"

#include <QAction>
#include <QHeaderView>
#include <QKeyEvent>

namespace waypost::ui {
namespace {

using namespace std::chrono_literals;

constexpr std::array<std::optional<LinkStatus>, 5> filters{
    std::nullopt, LinkStatus::Active, LinkStatus::Expired, LinkStatus::UsedUp, LinkStatus::Revoked};

QComboBox* filterChoice() {
    auto* choice = new ChoiceBox;
    choice->setObjectName("filter");
    for (const auto& status : filters)
        choice->addItem(status ? LinkText::status(*status) : LinkBrowser::tr("Any status"));
    return choice;
}

} // namespace

LinkBrowser::LinkBrowser(Client& client)
    : Card({}, 0), m_client(client), m_model(client), m_search(new QLineEdit),
      m_tag(new TagChoice("tagFilter")), m_filter(filterChoice()),
      m_sortByClicks(new QAction(tr("Sort by clic&ks"), this)), m_count(new Label({}, TextStyle::Caption)),
      m_problem(new Banner("listProblem")), m_table(new LinkTable(m_model)),
      m_empty(new EmptyState("noLinks")),
      m_poller(this, 1s, [this](Poller::Ticket ticket) { poll(ticket); }) {
    m_search->setObjectName("search");
    m_search->setAccessibleName(tr("Search"));
    m_search->setPlaceholderText(tr("Search codes, titles and destinations"));
    m_search->addAction(icon("search"), QLineEdit::LeadingPosition);
    m_filter->setAccessibleName(tr("Status"));
    m_sortByClicks->setObjectName("sortByClicks");
    m_sortByClicks->setCheckable(true);
    m_count->setObjectName("count");
    m_count->setAlignment(Qt::AlignCenter);
    m_count->setMinimumWidth(fontMetrics().height() * 4);

    auto* tools = row(nullptr, spacing::near + 2);
    tools->addWidget(m_search, 1);
    tools->addWidget(m_count);
    tools->addWidget(m_tag);
    tools->addWidget(m_filter);
    auto* top = column(nullptr, spacing::near);
    top->setContentsMargins(spacing::gap - 2, spacing::gap - 2, spacing::gap - 2, spacing::tight);
    top->addLayout(tools);
    top->addWidget(m_problem);
    body()->setSpacing(0);
    body()->setContentsMargins(0, 0, 0, spacing::near); // keeps rows off the round corners
    body()->addLayout(top);
    body()->addWidget(m_table, 1);
    body()->addWidget(m_empty, 1);
    m_empty->hide();

    m_typingPause.setSingleShot(true);
    m_typingPause.setInterval(150ms);
    connect(m_search, &QLineEdit::textChanged, &m_typingPause, qOverload<>(&QTimer::start));
    connect(&m_typingPause, &QTimer::timeout, this, &LinkBrowser::search);
    connect(m_tag, &QComboBox::currentIndexChanged, this, &LinkBrowser::search);
    connect(m_filter, &QComboBox::currentIndexChanged, this, &LinkBrowser::search);
    connect(m_sortByClicks, &QAction::toggled, this, &LinkBrowser::search);
    connect(m_table->horizontalHeader(), &QHeaderView::sectionClicked, this, [this](int section) {
        if (section == LinkTableModel::ClicksColumn) m_sortByClicks->toggle();
        if (section == LinkTableModel::CreatedColumn) m_sortByClicks->setChecked(false);
    });
    connect(m_empty, &EmptyState::actionChosen, this, [this] { reveal({}, {}); });
    connect(&m_model, &LinkTableModel::settled, this, &LinkBrowser::showState);

    // A refresh changes many rows, one by one. The selection is read once, after the last.
    m_selectionSettled.setSingleShot(true);
    connect(&m_selectionSettled, &QTimer::timeout, this, &LinkBrowser::selectionChanged);
    connect(&m_model, &LinkTableModel::dataChanged, &m_selectionSettled, qOverload<>(&QTimer::start));
    connect(&m_model, &LinkTableModel::modelReset, this, &LinkBrowser::selectionChanged);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &LinkBrowser::selectionChanged);
    search();
}

void LinkBrowser::focusSearch() {
    m_search->setFocus();
    m_search->selectAll();
}

void LinkBrowser::reveal(const QString& shortUrl, const QString& text) {
    m_search->setText(text);
    m_tag->choose({});
    m_filter->setCurrentIndex(0);
    m_sortByClicks->setChecked(false);
    search();
    m_wanted = shortUrl;
}

void LinkBrowser::keyPressEvent(QKeyEvent* event) {
    const bool leavesSearch = event->key() == Qt::Key_Down || event->key() == Qt::Key_Return;
    // Until then the rows are those of the text before.
    const bool hasAnswer = !m_typingPause.isActive() && !m_model.isSearching();
    if (event->key() == Qt::Key_Escape) {
        m_search->clear();
    } else if (leavesSearch && m_search->hasFocus() && hasAnswer && m_model.rowCount() > 0) {
        m_table->setFocus();
        m_table->selectRow(0);
    } else {
        Card::keyPressEvent(event);
    }
}

void LinkBrowser::search() {
    m_typingPause.stop();
    m_wanted.clear();
    m_model.search({.text = m_search->text().trimmed(),
                    .status = filters.at(static_cast<std::size_t>(m_filter->currentIndex())),
                    .tag = m_tag->tag(),
                    .order = m_sortByClicks->isChecked() ? api::LinkOrder::Clicks : api::LinkOrder::Newest});
}

bool LinkBrowser::isFiltered() const {
    return m_filter->currentIndex() != 0 || !m_tag->tag().isEmpty() || !m_search->text().trimmed().isEmpty();
}

void LinkBrowser::poll(Poller::Ticket ticket) {
    const int first = m_table->firstVisibleRow();
    const int last = m_table->lastVisibleRow();
    const int current = m_table->currentIndex().row();
    // The details pane goes on showing a link that has been scrolled out of view.
    if (current >= 0 && (current < first || current > last) && !m_model.error())
        m_client.showLink(m_model.linkAt(current).name(), this, [this](const Result<api::Link>& link) {
            if (link) m_model.update(*link);
        });
    m_model.refresh(first, last, [this, ticket] { m_poller.accept(ticket); });
}

void LinkBrowser::showState() {
    if (m_model.isSearching()) return;
    const int count = m_model.rowCount();
    const std::optional<Error>& error = m_model.error();
    m_table->setVisible(count > 0);
    m_empty->setVisible(count == 0);

    if (count == 0 && error)
        m_empty->explain(iconOf(Tone::Warning), tr("The links can't be listed"), error->detail);
    else if (count == 0 && isFiltered())
        m_empty->explain(icon("search"), tr("No links match"),
                         tr("Try other words, or another tag or status."), tr("Show all links"));
    else if (count == 0)
        m_empty->explain(icon("link-45deg", Tone::Accent), tr("No links yet"),
                         tr("Paste a long URL above, and its short link lands on your clipboard."));

    if (count > 0 && error && error->kind != ErrorKind::Unreachable) // the window reports silence
        m_problem->showMessage(Tone::Warning, tr("This list may be out of date. %1").arg(error->detail));
    else
        m_problem->hide();

    if (m_model.hasMore())
        m_count->showText(tr("%Ln+ links", nullptr, count));
    else if (count == 1)
        m_count->showText(tr("1 link"));
    else
        m_count->showText(count == 0 ? QString() : tr("%Ln links", nullptr, count));
    selectWanted();
}

void LinkBrowser::selectWanted() {
    const QString wanted = std::exchange(m_wanted, {});
    for (int row = 0; row < m_model.rowCount() && !wanted.isEmpty(); ++row)
        if (m_model.linkAt(row).shortUrl == wanted)
            m_table->selectionModel()->setCurrentIndex(
                m_model.index(row, 0), QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

} // namespace waypost::ui
