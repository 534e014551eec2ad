#pragma once

#include <QTableView>

namespace waypost::ui {

// The looks and manners that the console's tables share: whole rows, ruled, with no grid.
class RowView : public QTableView {
public:
    static constexpr int cellPadding = 12;

    RowView(const QString& name, const QString& title);

    // For a delegate: what lies behind a cell's content.
    void paintGround(QPainter& painter, const QStyleOptionViewItem& option, const QModelIndex& index) const;
};

} // namespace waypost::ui
