#include "ui/kit/TableCard.h"

#include "ui/kit/EmptyState.h"
#include "ui/kit/Painting.h"
#include "ui/kit/Pill.h"
#include "ui/kit/RowView.h"

#include <QAction>
#include <QHeaderView>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace waypost::ui {
namespace {

class CellDelegate final : public QStyledItemDelegate {
public:
    CellDelegate(const RowModel* model, RowView* view)
        : QStyledItemDelegate(view), m_model(model), m_view(view) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const Cell cell = m_model->cellAt(index);
        const QRect box = option.rect.adjusted(RowView::cellPadding, 0, -RowView::cellPadding, 0);
        const int line = option.fontMetrics.height();
        const QRect upper(box.left(), box.center().y() - line, box.width(), line);
        const auto alignment = Qt::Alignment::fromInt(index.data(Qt::TextAlignmentRole).toInt());

        painter->save();
        m_view->paintGround(*painter, option, index);
        if (!m_view->isEnabled()) painter->setOpacity(0.45);
        if (cell.look == Cell::Look::Pill) {
            Pill::paint(*painter, box, cell.tone, cell.text);
        } else if (cell.look == Cell::Look::Gauge) {
            paintText(*painter, upper.translated(0, 3), cell.text, TextStyle::Body, themeColors().text);
            paintGauge(*painter, QRectF(box.left(), upper.bottom() + spacing::near, box.width(), 4),
                       cell.share, cell.tone);
        } else {
            paintText(*painter, cell.detail.isEmpty() ? box : upper, cell.text,
                      cell.look == Cell::Look::Strong ? TextStyle::Strong : TextStyle::Body,
                      themeColors().text, alignment);
            paintText(*painter, upper.translated(0, line), cell.detail, TextStyle::Caption,
                      themeColors().muted(), alignment);
        }
        painter->restore();
    }

private:
    const RowModel* m_model;
    const RowView* m_view;
};

} // namespace

TableCard::TableCard(const QString& name, const QString& title, const QList<Column>& columns)
    : Card({}, 0), m_model(new RowModel(columns)), m_view(new RowView(name, title)),
      m_heading(row(nullptr, spacing::near - 2)), m_note(new Label({}, TextStyle::Caption)),
      m_empty(new EmptyState(name + "Empty")) {
    m_model->setParent(m_view);
    m_view->setModel(m_model);
    m_view->setItemDelegate(new CellDelegate(m_model, m_view));
    m_view->setSelectionMode(QAbstractItemView::SingleSelection);
    m_view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    const int line = fontMetrics().height();
    m_view->verticalHeader()->setDefaultSectionSize((2 * line) + spacing::near + 1);
    for (int column = 0; column < columns.size(); ++column) {
        const double width = columns.at(column).width;
        m_view->horizontalHeader()->setSectionResizeMode(column, width > 0 ? QHeaderView::Fixed
                                                                           : QHeaderView::Stretch);
        if (width > 0) m_view->setColumnWidth(column, qRound(width * line) + (2 * RowView::cellPadding));
    }

    m_note->setObjectName(name + "Note");
    m_note->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_heading->setContentsMargins(RowView::cellPadding, spacing::near + 2, spacing::near + 2, 0);
    m_heading->addWidget(new Label(title, TextStyle::Strong));
    m_heading->addSpacing(spacing::tight);
    m_heading->addWidget(m_note, 1);
    body()->setSpacing(0);
    body()->setContentsMargins(0, 0, 0, spacing::near); // keeps rows off the round corners
    body()->addLayout(m_heading);
    body()->addWidget(m_view, 1);
    body()->addWidget(m_empty, 1);
    m_empty->hide();
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        offerActions();
        if (const auto key = selectedKey()) emit rowSelected(*key);
    });
    connect(m_view->verticalScrollBar(), &QScrollBar::valueChanged, this, [this](int place) {
        if (place > 0 && place == m_view->verticalScrollBar()->maximum()) emit endReached();
    });
}

QAction* TableCard::addPlainAction(const QString& name, const QIcon& icon, const QString& text,
                                   const QString& buttonText, const std::function<void()>& run) {
    QAction* action = addAction(icon, text, this, run);
    action->setObjectName(name);
    action->setIconText(buttonText);
    m_heading->addWidget(buttonFor(action, "small"));
    return action;
}

void TableCard::addRowAction(RowAction rowAction) {
    QAction* action = addPlainAction(rowAction.name, rowAction.icon, rowAction.text, rowAction.buttonText,
                                     [this, run = std::move(rowAction.run)] {
                                         if (const auto key = selectedKey()) run(*key);
                                     });
    action->setEnabled(false);
    m_conditions.emplaceBack(action, std::move(rowAction.appliesTo));
    m_view->addAction(action);
}

void TableCard::setRows(const QList<Row>& rows) {
    // Qt would select the neighbour of a row that goes, and the next click would act on a bystander.
    const auto selected = selectedKey();
    const int current = m_view->currentIndex().row();
    if (current >= 0 &&
        std::ranges::count(rows, selected.value_or(m_model->rowAt(current).key), &Row::key) == 0)
        m_view->selectionModel()->clear();
    m_model->setRows(rows);
    m_view->setHidden(rows.isEmpty());
    m_empty->setVisible(rows.isEmpty());
    if (m_mostRows > 0)
        m_view->setFixedHeight(
            m_view->horizontalHeader()->sizeHint().height() +
            (std::min(m_model->rowCount(), m_mostRows) * m_view->verticalHeader()->defaultSectionSize()));
    offerActions();
}

void TableCard::setNote(const QString& text) {
    m_note->setText(text);
}

void TableCard::select(const QString& key) {
    for (int place = 0; place < m_model->rowCount(); ++place)
        if (m_model->rowAt(place).key == key)
            m_view->selectionModel()->setCurrentIndex(
                m_model->index(place, 0), QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

std::optional<QString> TableCard::selectedKey() const {
    const QModelIndexList selected = m_view->selectionModel()->selectedIndexes();
    return selected.isEmpty() ? std::nullopt : std::optional(m_model->rowAt(selected.first().row()).key);
}

// The panel's menu stays in view, and must not act on a row that is not.
void TableCard::offerActions() {
    const auto key = isVisible() ? selectedKey() : std::nullopt;
    for (const auto& [action, appliesTo] : std::as_const(m_conditions))
        action->setEnabled(key && (!appliesTo || appliesTo(*key)));
}

void TableCard::showEvent(QShowEvent* /*event*/) {
    offerActions();
}

void TableCard::hideEvent(QHideEvent* /*event*/) {
    for (const auto& condition : std::as_const(m_conditions)) condition.first->setEnabled(false);
}

} // namespace waypost::ui
