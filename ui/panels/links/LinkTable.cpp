#include "ui/panels/links/LinkTable.h"

#include "ui/kit/Format.h"
#include "ui/kit/Icons.h"
#include "ui/kit/Painting.h"
#include "ui/kit/Pill.h"
#include "ui/models/LinkText.h"

#include <QHeaderView>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include <ranges>

namespace waypost::ui {
namespace {

class LinkDelegate final : public QStyledItemDelegate {
public:
    LinkDelegate(const LinkTableModel& model, RowView* table)
        : QStyledItemDelegate(table), m_model(model), m_table(table) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const api::Link& link = m_model.linkAt(index.row());
        const QRect box = option.rect.adjusted(RowView::cellPadding, 0, -RowView::cellPadding, 0);
        const QString text = index.data().toString();
        const QColor muted = themeColors().muted();
        const QColor ink = link.status == LinkStatus::Active ? themeColors().text : muted;

        painter->save();
        m_table->paintGround(*painter, option, index);
        switch (index.column()) {
        case LinkTableModel::CodeColumn: paintName(*painter, box, link, ink); break;
        case LinkTableModel::DestinationColumn: paintDestination(*painter, box, link, ink); break;
        case LinkTableModel::StatusColumn: Pill::paint(*painter, box, LinkText::tone(link), text); break;
        case LinkTableModel::ClicksColumn:
            paintText(*painter, box, text, TextStyle::Body, ink, Qt::AlignRight);
            break;
        default: paintText(*painter, box, text, TextStyle::Body, muted, Qt::AlignRight);
        }
        painter->restore();
    }

private:
    // A cell's two lines.
    static std::pair<QRect, QRect> halvesOf(const QRect& box) {
        const int half = (box.height() / 2) - spacing::tight - 1;
        const QRect upper(box.left(), box.center().y() - half, box.width(), half);
        return {upper, upper.translated(0, half)};
    }

    static void paintName(QPainter& painter, QRect box, const api::Link& link, const QColor& ink) {
        const auto mark = [&](const QString& picture) {
            constexpr int side = 12;
            icon(picture).paint(&painter, box.right() - side, box.top(), side, box.height());
            box.setRight(box.right() - side - spacing::tight);
        };
        if (link.maxClicks) mark("hourglass-split");
        if (link.hasPassword) mark("lock-fill");
        const auto [upper, lower] = halvesOf(box);
        paintText(painter, link.domain ? upper : box, LinkText::path(link.shortCode), TextStyle::Strong, ink);
        if (link.domain) paintText(painter, lower, *link.domain, TextStyle::Caption, themeColors().muted());
    }

    static void paintDestination(QPainter& painter, const QRect& box, const api::Link& link,
                                 const QColor& ink) {
        constexpr qsizetype moreThanFits = 400; // eliding measures all that it is given
        QString url = LinkText::destination(link).left(moreThanFits);
        if (url.startsWith("https://")) url = url.section("://", 1);
        const auto [upper, lower] = halvesOf(box);
        QRect first = link.title ? upper : box;
        const QString text = link.title.value_or(url);
        // Tags get what the text leaves, and half if they need it.
        const int room = std::max(
            first.width() / 2,
            first.width() - QFontMetrics(fontOf(TextStyle::Body)).horizontalAdvance(text) - spacing::near);
        first.setRight(paintTags(painter, first.adjusted(first.width() - room, 0, 0, 0), link.tags));
        paintText(painter, first, text, TextStyle::Body, ink);
        if (link.title) paintText(painter, lower, url, TextStyle::Caption, themeColors().muted());
    }

    // As many as fit, at the right of `room`, and a count of the rest. Returns where the free room ends.
    static int paintTags(QPainter& painter, const QRect& room, const api::Tags& tags) {
        constexpr int padding = 6;
        const QFontMetrics metrics(fontOf(TextStyle::Caption));
        const auto widthOf = [&](const QString& text) {
            return metrics.horizontalAdvance(text) + (2 * padding);
        };
        QStringList chips;
        int free = room.width();
        for (const QString& tag : tags) {
            const qsizetype left = std::ssize(tags) - chips.size();
            const int most = free - (left > 1 ? widthOf("+" + Format::count(left - 1)) + spacing::tight : 0);
            if (widthOf(tag) > most && !chips.isEmpty()) {
                chips << "+" + Format::count(left);
                break;
            }
            chips << metrics.elidedText(tag, Qt::ElideRight, most - (2 * padding) + 1);
            free -= widthOf(chips.last()) + spacing::tight;
        }

        int right = room.right();
        painter.setRenderHint(QPainter::Antialiasing);
        for (const QString& chip : std::views::reverse(chips)) {
            QRect box(right - widthOf(chip), 0, widthOf(chip), metrics.height() + 2);
            box.moveTop(room.center().y() - (box.height() / 2) + 1);
            painter.setPen(Qt::NoPen);
            painter.setBrush(themeColors().border);
            painter.drawRoundedRect(box, 4, 4);
            paintText(painter, box, chip, TextStyle::Caption, themeColors().text, Qt::AlignHCenter);
            right = box.left() - spacing::tight;
        }
        return right;
    }

    const LinkTableModel& m_model;
    const RowView* m_table;
};

} // namespace

LinkTable::LinkTable(LinkTableModel& model) : RowView("linkTable", tr("Links")), m_model(model) {
    QTableView::setModel(&model);
    setItemDelegate(new LinkDelegate(model, this));

    verticalHeader()->setDefaultSectionSize((2 * fontMetrics().height()) + spacing::gap);

    horizontalHeader()->setSectionsClickable(true);
    // A click on a heading sorts. Qt would also select its column.
    disconnect(horizontalHeader(), &QHeaderView::sectionPressed, this, nullptr);
    disconnect(horizontalHeader(), &QHeaderView::sectionEntered, this, nullptr);
    horizontalHeader()->setSectionResizeMode(LinkTableModel::DestinationColumn, QHeaderView::Stretch);
    const auto fit = [this](int column, int content) { setColumnWidth(column, content + (2 * cellPadding)); };
    fit(LinkTableModel::CodeColumn, fontMetrics().height() * 7);
    fit(LinkTableModel::StatusColumn, Pill::sizeFor(LinkText::status(LinkStatus::Revoked)).width());
    fit(LinkTableModel::ClicksColumn, fontMetrics().horizontalAdvance(Format::count(88'888'888)));
    const QString aDate = Format::recent(toTime(QDate(2000, 12, 28).startOfDay()));
    fit(LinkTableModel::CreatedColumn,
        std::max(fontMetrics().height() * 17 / 4, fontMetrics().horizontalAdvance(aDate) + spacing::tight));

    connect(
        &model, &LinkTableModel::rowsInserted, this,
        [this](const QModelIndex& /*parent*/, int first, int last) { keepPlace(first, last - first + 1); });
    connect(
        &model, &LinkTableModel::rowsRemoved, this,
        [this](const QModelIndex& /*parent*/, int first, int last) { keepPlace(first, first - last - 1); });
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, [this] {
        if (lastVisibleRow() + (LinkTableModel::pageSize / 4) >= m_model.rowCount()) m_model.fetchMore({});
    });
}

// At the very top, new links are meant to push the others down.
void LinkTable::keepPlace(int firstRow, int rowsAdded) {
    const int rowHeight = verticalHeader()->defaultSectionSize();
    const int offset = verticalScrollBar()->value();
    if (offset == 0 || firstRow * rowHeight > offset) return;
    updateGeometries();
    verticalScrollBar()->setValue(std::max(firstRow * rowHeight, offset + (rowsAdded * rowHeight)));
}

void LinkTable::resizeEvent(QResizeEvent* event) {
    setColumnHidden(LinkTableModel::CreatedColumn, width() < fontMetrics().height() * 40);
    QTableView::resizeEvent(event);
}

QList<api::Link> LinkTable::selectedLinks() const {
    QMap<int, api::Link> byRow;
    for (const QItemSelectionRange& range : selectionModel()->selection())
        for (int row = range.top(); range.isValid() && row <= range.bottom(); ++row)
            byRow.insert(row, m_model.linkAt(row));
    return byRow.values();
}

int LinkTable::firstVisibleRow() const {
    return std::max(0, rowAt(0));
}

int LinkTable::lastVisibleRow() const {
    return firstVisibleRow() + (viewport()->height() / verticalHeader()->defaultSectionSize()) + 1;
}

} // namespace waypost::ui
