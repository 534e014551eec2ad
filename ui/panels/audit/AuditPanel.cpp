#include "ui/panels/audit/AuditPanel.h"

#include "ui/kit/Banner.h"
#include "ui/kit/DropDown.h"
#include "ui/kit/EmptyState.h"
#include "ui/kit/RowView.h"
#include "ui/kit/TableCard.h"
#include "ui/models/AuditText.h"
#include "ui/panels/audit/AuditDetails.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QScrollBar>

namespace waypost::ui {

using namespace std::chrono_literals;

AuditPanel::AuditPanel(Client& client)
    : Panel("audit", tr("Audit"), icon("journal-text")), m_client(client), m_search(new QLineEdit),
      m_family(new ChoiceBox), m_problem(new Banner("problem")),
      m_table(new TableCard("trail", tr("Trail"), AuditText::columns())), m_details(new AuditDetails),
      m_poller(this, 2s, [this](Poller::Ticket ticket) { askForNewest(ticket); }) {
    setSubtitle(tr("Who changed what, and when"));
    addSearchTools();
    m_details->setFixedWidth(fontMetrics().height() * 19);
    auto* sides = row(nullptr, spacing::gap);
    sides->addWidget(m_table, 1);
    sides->addWidget(m_details);
    body()->addWidget(m_problem);
    body()->addLayout(sides, 1);
    setFocusProxy(m_search);

    connect(m_table, &TableCard::endReached, this, &AuditPanel::askForOlder);
    connect(m_table, &TableCard::rowSelected, this, [this](const QString& key) {
        m_details->showEntry(m_entries.value(m_newest - key.toLongLong()));
    });
    connect(m_table->emptyState(), &EmptyState::actionChosen, this, [this] {
        m_search->clear();
        m_family->setCurrentIndex(0);
    });
}

void AuditPanel::addSearchTools() {
    m_search->setObjectName("auditSearch");
    m_search->setAccessibleName(tr("Search"));
    m_search->setPlaceholderText(tr("Search names, codes and values"));
    m_search->addAction(icon("search"), QLineEdit::LeadingPosition);
    m_family->setObjectName("auditFamily");
    m_family->setAccessibleName(tr("Subject"));
    m_family->setMaxVisibleItems(12);
    m_family->addItem(tr("Everything"));
    for (const auto& [family, name] : AuditText::families()) m_family->addItem(name, family);
    m_table->heading()->addWidget(m_search, 3);
    m_table->heading()->addWidget(m_family);

    m_typingPause.setSingleShot(true);
    m_typingPause.setInterval(150ms);
    connect(m_search, &QLineEdit::textChanged, &m_typingPause, qOverload<>(&QTimer::start));
    connect(&m_typingPause, &QTimer::timeout, this, &AuditPanel::search);
    connect(m_family, &QComboBox::currentIndexChanged, this, &AuditPanel::search);
}

void AuditPanel::setStale(bool stale) {
    m_table->setDisabled(stale);
    m_details->setDisabled(stale);
}

// Elsewhere, Ctrl+F leads to the search for links.
bool AuditPanel::event(QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride ||
        !static_cast<QKeyEvent*>(event)->matches(QKeySequence::Find))
        return Panel::event(event);
    event->accept();
    return true;
}

void AuditPanel::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Find)) {
        m_search->setFocus();
        m_search->selectAll();
    } else if (event->key() == Qt::Key_Escape) {
        m_search->clear();
    } else if (event->key() == Qt::Key_Down && m_search->hasFocus() && !m_entries.isEmpty()) {
        m_table->view()->setFocus();
        m_table->select(QString::number(m_newest));
    } else {
        Panel::keyPressEvent(event);
    }
}

void AuditPanel::search() {
    m_query.text = m_search->text().trimmed();
    m_query.action = m_family->currentData().toString();
    m_isNewQuery = true;
    m_poller.pollNow();
}

void AuditPanel::askForNewest(Poller::Ticket ticket) {
    m_client.findAudit(m_query, this, [this, ticket](const Result<Page>& page) {
        if (!m_poller.accept(ticket)) return;
        if (!page) {
            showFailure(page.error());
            return;
        }
        m_problem->hide();
        // Rows must not move under someone who is reading further down.
        if (m_isNewQuery || m_table->view()->verticalScrollBar()->value() == 0) takeNewest(*page);
    });
}

// Puts what is new on top. It starts over if the page does not reach what is listed, or after an erase,
// which removes older entries.
void AuditPanel::takeNewest(const Page& page) {
    const auto isListed = [this](const api::AuditEntry& entry) {
        return !m_entries.isEmpty() && api::encode(entry) == api::encode(m_entries.first());
    };
    const auto listed = std::ranges::find_if(page.items, isListed);
    const auto erasures =
        std::ranges::count(page.items.begin(), listed, QString("link.erased"), &api::AuditEntry::action);
    if (std::exchange(m_isNewQuery, false) || listed == page.items.end() || erasures > 0) {
        ++m_latestOlder;
        m_table->setRows({});
        m_details->showNone();
        m_entries = {page.items.begin(), page.items.end()};
        m_olderCursor = page.nextCursor;
    } else if (listed == page.items.begin()) {
        return;
    } else {
        m_entries = QList<api::AuditEntry>(page.items.begin(), listed) + m_entries;
        m_newest += listed - page.items.begin();
    }
    showEntries();
}

void AuditPanel::askForOlder() {
    if (!m_olderCursor || m_isNewQuery) return;
    api::AuditQuery older = m_query;
    older.cursor = *m_olderCursor;
    m_client.findAudit(older, this, [this, ticket = ++m_latestOlder](const Result<Page>& page) {
        if (ticket != m_latestOlder) return;
        if (!page) {
            showFailure(page.error());
            return;
        }
        m_entries << QList<api::AuditEntry>(page->items.begin(), page->items.end());
        m_olderCursor = page->nextCursor;
        showEntries();
    });
}

void AuditPanel::showEntries() {
    QList<Row> rows;
    for (const api::AuditEntry& entry : std::as_const(m_entries))
        rows << AuditText::row(QString::number(m_newest - rows.size()), entry);
    m_table->setRows(rows);
    const bool isNarrowed = !m_query.text.isEmpty() || !m_query.action.isEmpty();
    // It stays during a search, or the box would move under the typist.
    m_details->setVisible(isNarrowed || !rows.isEmpty());
    const int count = static_cast<int>(rows.size());
    m_table->setNote(m_olderCursor ? tr("Entries: %Ln+", nullptr, count)
                                   : tr("Entries: %Ln", nullptr, count));
    if (!isNarrowed)
        m_table->emptyState()->explain(
            icon("journal-text", Tone::Accent), tr("Nothing has happened yet"),
            tr("Every change to a link, an account, a limit or the outbox is noted here."));
    else
        m_table->emptyState()->explain(icon("search"), tr("No entries match"),
                                       tr("Try other words, or another subject."), tr("Show everything"));
}

void AuditPanel::showFailure(const Error& error) {
    if (m_isNewQuery || m_entries.isEmpty()) {
        m_entries.clear();
        m_problem->hide();
        m_details->showNone();
        m_table->setRows({});
        m_table->setNote({});
        m_table->emptyState()->explain(iconOf(Tone::Warning), tr("The trail can't be read"), error.detail);
    } else if (error.kind != ErrorKind::Unreachable) { // the window reports silence
        m_problem->showMessage(Tone::Bad, tr("This list may be out of date. %1").arg(error.detail));
    }
}

} // namespace waypost::ui
