#include "ui/kit/RowView.h"

#include "ui/kit/Look.h"
#include "ui/kit/Theme.h"

#include <QHeaderView>
#include <QPainter>

namespace waypost::ui {

RowView::RowView(const QString& name, const QString& title) {
    setObjectName(name);
    setAccessibleName(title);
    setLook(this, "clear");
    setSelectionBehavior(SelectRows);
    setShowGrid(false);
    setTabKeyNavigation(false);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    verticalHeader()->hide();
    horizontalHeader()->setFont(fontOf(TextStyle::Caption));
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setSectionsClickable(false);
}

void RowView::paintGround(QPainter& painter, const QStyleOptionViewItem& option,
                          const QModelIndex& index) const {
    const Colors& colors = themeColors();
    const QRect& cell = option.rect;
    painter.fillRect(cell, option.state.testFlag(QStyle::State_Selected) ? colors.washOf(Tone::Accent)
                                                                         : colors.surface);
    painter.fillRect(cell.left(), cell.bottom(), cell.width(), 1, colors.border);
    if (index.column() == 0 && hasFocus() && currentIndex().row() == index.row())
        painter.fillRect(cell.left(), cell.top(), 3, cell.height() - 1, colors.of(Tone::Accent));
}

} // namespace waypost::ui
