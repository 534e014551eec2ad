#include "ui/models/LinkTableModel.h"

#include "ui/kit/Format.h"
#include "ui/kit/Look.h"
#include "ui/models/LinkText.h"

#include <QSet>

namespace waypost::ui {
namespace {

QString cellText(const api::Link& link, int column) {
    switch (column) {
    case LinkTableModel::CodeColumn: return LinkText::path(link.name());
    case LinkTableModel::DestinationColumn: return LinkText::destination(link);
    case LinkTableModel::StatusColumn: return LinkText::status(link);
    case LinkTableModel::ClicksColumn: return LinkText::clicks(link);
    default: return Format::recent(link.createdAt);
    }
}

QString cellTip(const api::Link& link, int column) {
    switch (column) {
    case LinkTableModel::CodeColumn: return (link.shortUrl + u'\n' + LinkText::protection(link)).trimmed();
    case LinkTableModel::DestinationColumn:
        return QStringList{link.title.value_or(QString()), LinkText::destination(link),
                           LinkText::tags(link.tags)}
            .join(u'\n')
            .trimmed();
    case LinkTableModel::ClicksColumn: return link.maxClicks ? LinkText::clicks(link) : QString();
    case LinkTableModel::CreatedColumn: return Format::dateAndTime(link.createdAt);
    default: return {};
    }
}

QVariant alignmentOf(int column) {
    const bool isFigure = column == LinkTableModel::ClicksColumn || column == LinkTableModel::CreatedColumn;
    return (Qt::AlignVCenter | (isFigure ? Qt::AlignRight : Qt::AlignLeft)).toInt();
}

} // namespace

// `done` gets null if the request failed, or if another search has begun since.
void LinkTableModel::fetch(const QString& cursor, int limit, std::function<void(const Page*)> done) {
    api::LinkQuery query = m_query;
    query.cursor = cursor;
    query.limit = std::min(limit, Page::maxSize);
    m_client.findLinks(query, this,
                       [this, search = m_latestSearch, done = std::move(done)](const Result<Page>& page) {
                           const bool wanted = search == m_latestSearch;
                           if (wanted) m_error = page ? std::nullopt : std::optional(page.error());
                           done(wanted && page ? &*page : nullptr);
                           if (wanted) emit settled();
                       });
}

void LinkTableModel::search(const api::LinkQuery& query) {
    m_query = query;
    emit headerDataChanged(Qt::Horizontal, ClicksColumn, CreatedColumn);
    m_searching = true;
    ++m_latestSearch;
    fetch({}, pageSize, [this, search = m_latestSearch](const Page* page) {
        if (search != m_latestSearch) return;
        beginResetModel();
        m_rows.clear();
        m_nextCursor.reset();
        endResetModel();
        if (page != nullptr) merge(0, *page);
        m_searching = false;
    });
}

bool LinkTableModel::canFetchMore(const QModelIndex& parent) const {
    return !parent.isValid() && hasMore() && !m_searching && !m_fetchingMore;
}

void LinkTableModel::fetchMore(const QModelIndex& parent) {
    if (!canFetchMore(parent)) return;
    m_fetchingMore = true;
    fetch(m_nextCursor.value_or(QString()), pageSize, [this, cursor = m_nextCursor](const Page* page) {
        if (page != nullptr && cursor == m_nextCursor) merge(rowCount(), *page);
        m_fetchingMore = false;
    });
}

// The API pages by cursor, so a refresh starts at the nearest row above whose cursor we have kept. It
// costs about a page however far down the rows are. A rank by clicks does not stay where its cursor was,
// so that order is refreshed from the top, as far as the longest page reaches.
void LinkTableModel::refresh(int firstRow, int lastRow, std::function<void()> done) {
    constexpr int spareRows = 20; // for links that have come since
    if (m_searching) {
        done();
        return;
    }
    int from = m_query.order == api::LinkOrder::Clicks ? 0 : std::clamp(firstRow, 0, rowCount());
    while (from > 0 && m_rows.at(from - 1).cursorAfter.isEmpty()) --from;
    const int end = rowCount() == 0 ? pageSize : std::max(lastRow, from) + 1 + spareRows;
    refreshFrom(from, std::max(1, (hasMore() ? std::min(end, rowCount()) : end) - from), std::move(done));
}

void LinkTableModel::refreshFrom(int from, int limit, std::function<void()> done) {
    const QString cursor = from > 0 ? m_rows.at(from - 1).cursorAfter : QString();
    fetch(cursor, limit,
          [this, from, limit, done = std::move(done), refresh = ++m_latestRefresh](const Page* page) {
              if (page != nullptr && refresh == m_latestRefresh) {
                  // So many have come that the page ends before our rows resume. A longer one may reach them.
                  const bool fallsShort = page->nextCursor && !page->items.empty() && from < rowCount() &&
                                          rowOf(page->items.back().name()) < 0;
                  if (fallsShort && limit < Page::maxSize) {
                      refreshFrom(from, Page::maxSize, done);
                      return;
                  }
                  if (m_query.order == api::LinkOrder::Clicks) rankAs(*page);
                  merge(from, *page);
              }
              done();
          });
}

// Puts the rows in the order of the first page, with their selection. Those that it lacks have been
// overtaken, and follow it; unless they have clicks enough to be on it, and so have gone.
void LinkTableModel::rankAs(const Page& page) {
    if (page.items.empty()) return;
    QHash<QString, qsizetype> places;
    for (const api::Link& link : page.items) places.insert(link.name(), places.size());
    const auto placeOf = [&](const Row& row) {
        return places.value(row.name, row.link.clicks > page.items.back().clicks ? -1 : places.size());
    };
    if (std::ranges::is_sorted(m_rows, {}, placeOf)) return;

    emit layoutAboutToBeChanged({}, VerticalSortHint);
    const QList<Row> before = m_rows;
    QHash<QString, int> rows;
    const auto noteRows = [&] {
        for (int row = 0; row < rowCount(); ++row) rows.insert(m_rows.at(row).name, row);
    };
    noteRows();
    std::ranges::sort(m_rows, {},
                      [&](const Row& row) { return std::pair(placeOf(row), rows.value(row.name)); });
    noteRows();
    const QModelIndexList held = persistentIndexList();
    QModelIndexList moved;
    for (const QModelIndex& each : held)
        moved << index(rows.value(before.at(each.row()).name), each.column());
    changePersistentIndexList(held, moved);
    emit layoutChanged({}, VerticalSortHint);
}

// The page is the truth about the rows from `from` to its last link. If that link has no row, nothing
// says how the rows below join on, so they go, and are fetched again as the user scrolls.
void LinkTableModel::merge(int from, const Page& page) {
    const int lastKnown = page.nextCursor && !page.items.empty() ? rowOf(page.items.back().name()) : -1;
    if (lastKnown < from) m_nextCursor = page.nextCursor;
    removeAbsent(from, lastKnown < from ? rowCount() : lastKnown + 1, page);

    int row = from;
    for (auto item = page.items.begin(); item != page.items.end();) {
        const QString next = row < rowCount() ? m_rows.at(row).name : QString();
        const auto known = std::ranges::find(item, page.items.end(), next, &api::Link::name);
        if (known == item) {
            updateRow(row++, *item++);
            continue;
        }
        beginInsertRows({}, row, row + static_cast<int>(known - item) - 1);
        for (; item != known; ++item) m_rows.insert(row++, Row{*item, item->name(), {}});
        endInsertRows();
    }
    if (page.nextCursor && row > from) m_rows[row - 1].cursorAfter = *page.nextCursor;
}

void LinkTableModel::removeAbsent(int from, int end, const Page& page) {
    QSet<QString> present;
    for (const api::Link& link : page.items) present.insert(link.name());
    while (end > from) {
        int first = end;
        while (first > from && !present.contains(m_rows.at(first - 1).name)) --first;
        if (first < end) {
            beginRemoveRows({}, first, end - 1);
            m_rows.remove(first, end - first);
            endRemoveRows();
        }
        end = first - 1;
    }
}

void LinkTableModel::update(const api::Link& link) {
    if (const int row = rowOf(link.name()); row >= 0) updateRow(row, link);
}

void LinkTableModel::updateRow(int row, const api::Link& link) {
    api::Link& held = m_rows[row].link;
    // An answer that was already under way must not take back an edit.
    if (link.version < held.version) return;
    if (link.version == held.version && link.clicks == held.clicks && link.status == held.status) return;
    held = link;
    emit dataChanged(index(row, 0), index(row, ColumnCount - 1));
}

int LinkTableModel::rowOf(const QString& name) const {
    const auto found = std::ranges::find(m_rows, name, &Row::name);
    return found == m_rows.end() ? -1 : static_cast<int>(found - m_rows.begin());
}

int LinkTableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int LinkTableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant LinkTableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    switch (role) {
    case Qt::DisplayRole: return cellText(linkAt(index.row()), index.column());
    case Qt::ToolTipRole: return plainToolTip(cellTip(linkAt(index.row()), index.column()));
    case Qt::TextAlignmentRole: return alignmentOf(index.column());
    default: return {};
    }
}

QVariant LinkTableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal) return {};
    if (role == Qt::TextAlignmentRole) return alignmentOf(section);
    if (role == Qt::ToolTipRole && section == ClicksColumn) return tr("Click to sort by clicks, and back");
    if (role != Qt::DisplayRole) return {};
    const QString title =
        QStringList{tr("Link"), tr("Destination"), tr("Status"), tr("Clicks"), tr("Created")}.value(section);
    const bool sorts = section == (m_query.order == api::LinkOrder::Clicks ? ClicksColumn : CreatedColumn);
    return sorts ? tr("%1 ↓", "the column that a table is sorted by").arg(title) : title;
}

} // namespace waypost::ui
