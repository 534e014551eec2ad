#include "ui/panels/links/HistoryList.h"

#include "ui/kit/Banner.h"
#include "ui/kit/Format.h"
#include "ui/models/LinkText.h"

#include <QTimer>

namespace waypost::ui {

HistoryList::HistoryList(Client& client)
    : m_client(client), m_entries(column(nullptr, spacing::near + 2)),
      m_problem(new Banner("historyProblem")),
      m_earlier(button("earlierHistory", tr("Show earlier"), "quiet")) {
    setObjectName("history");
    auto* layout = column(this, spacing::near);
    layout->addWidget(new Label(tr("History"), TextStyle::Strong));
    layout->addLayout(m_entries);
    layout->addWidget(m_problem);
    layout->addWidget(m_earlier, 0, Qt::AlignLeft);
    connect(m_earlier, &QPushButton::clicked, this, [this] { load(m_nextCursor); });
}

void HistoryList::setLink(const api::Link& link) {
    if (link.name() == m_name && link.version == m_version && link.status == m_status) return;
    if (link.name() != m_name) clear();
    m_name = link.name();
    m_version = link.version;
    load({});
    // An expiry is noted in the history a second or so after the link shows it.
    if (std::exchange(m_status, link.status) == LinkStatus::Active && link.status == LinkStatus::Expired)
        QTimer::singleShot(std::chrono::seconds(3), this, [this] { load({}); });
}

void HistoryList::load(const QString& cursor) {
    m_problem->hide();
    m_earlier->hide();
    m_client.linkHistory(
        m_name, cursor, this,
        [this, cursor, ticket = ++m_latestLoad](const Result<api::Page<api::HistoryEntry>>& page) {
            if (ticket != m_latestLoad) return;
            if (!page) {
                m_problem->showMessage(Tone::Warning, page.error().detail,
                                       {tr("Retry"), [this, cursor] { load(cursor); }});
                return;
            }
            if (cursor.isEmpty()) clear();
            for (const api::HistoryEntry& entry : page->items) addEntry(entry);
            m_nextCursor = page->nextCursor.value_or(QString());
            m_earlier->setVisible(page->nextCursor.has_value());
        });
}

void HistoryList::clear() {
    while (m_entries->count() > 0) delete m_entries->itemAt(0)->widget();
}

void HistoryList::addEntry(const api::HistoryEntry& entry) {
    auto* block = new QWidget;
    auto* lines = column(block, 2);
    auto* heading = row(nullptr, spacing::near);
    heading->addWidget(new Label(LinkText::action(entry)), 1);
    heading->addWidget(new Label(Format::dateAndTime(entry.at), TextStyle::Caption));
    lines->addLayout(heading);
    for (const QString& change : LinkText::changes(entry))
        lines->addWidget(new Label(change, TextStyle::Caption, 4));
    m_entries->addWidget(block);
}

} // namespace waypost::ui
