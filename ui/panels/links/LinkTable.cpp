#include "ui/panels/links/LinkTable.h"

#include "ui/kit/Format.h"
#include "ui/kit/Painting.h"
#include "ui/kit/Pill.h"
#include "ui/models/LinkText.h"

#include <QHeaderView>
#include <QScrollBar>
#include <QStyledItemDelegate>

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
        case LinkTableModel::CodeColumn: paintText(*painter, box, text, TextStyle::Strong, ink); break;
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
    static void paintDestination(QPainter& painter, const QRect& box, const api::Link& link,
                                 const QColor& ink) {
        constexpr qsizetype moreThanFits = 400; // eliding measures all that it is given
        QString url = LinkText::destination(link).left(moreThanFits);
        if (url.startsWith("https://")) url = url.section("://", 1);
        if (!link.title) {
            paintText(painter, box, url, TextStyle::Body, ink);
            return;
        }
        const int half = (box.height() / 2) - spacing::tight - 1;
        const QRect upper(box.left(), box.center().y() - half, box.width(), half);
        paintText(painter, upper, *link.title, TextStyle::Body, ink);
        paintText(painter, upper.translated(0, half), url, TextStyle::Caption, themeColors().muted());
    }

    const LinkTableModel& m_model;
    const RowView* m_table;
};

} // namespace

LinkTable::LinkTable(LinkTableModel& model) : RowView("linkTable", tr("Links")), m_model(model) {
    QTableView::setModel(&model);
    setItemDelegate(new LinkDelegate(model, this));

    verticalHeader()->setDefaultSectionSize((2 * fontMetrics().height()) + spacing::gap);

    horizontalHeader()->setSectionResizeMode(LinkTableModel::DestinationColumn, QHeaderView::Stretch);
    const auto fit = [this](int column, int content) { setColumnWidth(column, content + (2 * cellPadding)); };
    fit(LinkTableModel::CodeColumn, fontMetrics().height() * 15 / 2);
    fit(LinkTableModel::StatusColumn, Pill::sizeFor(LinkText::status(LinkStatus::Revoked)).width());
    fit(LinkTableModel::ClicksColumn, fontMetrics().horizontalAdvance(Format::count(88'888'888)));
    fit(LinkTableModel::CreatedColumn, fontMetrics().height() * 17 / 4);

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
