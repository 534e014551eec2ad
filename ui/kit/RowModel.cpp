#include "ui/kit/RowModel.h"

#include "ui/kit/Look.h"

#include <QSet>

namespace waypost::ui {

void RowModel::setRows(const QList<Row>& rows) {
    QList<Row> wanted;
    QHash<QString, int> places;
    for (const Row& row : rows) {
        if (places.contains(row.key)) continue;
        places.insert(row.key, static_cast<int>(wanted.size()));
        wanted << row;
    }

    QSet<QString> kept;
    for (int row = rowCount() - 1; row >= 0; --row) {
        if (places.contains(rowAt(row).key)) {
            kept << rowAt(row).key;
            continue;
        }
        beginRemoveRows({}, row, row);
        m_rows.removeAt(row);
        endRemoveRows();
    }
    if (wanted.size() > kept.size()) {
        beginInsertRows({}, rowCount(), static_cast<int>(wanted.size()) - 1);
        for (const Row& row : std::as_const(wanted))
            if (!kept.contains(row.key)) m_rows << row;
        endInsertRows();
    }
    if (wanted.isEmpty()) return;

    if (!std::ranges::equal(m_rows, wanted, {}, &Row::key, &Row::key)) {
        emit layoutAboutToBeChanged({}, VerticalSortHint);
        const QModelIndexList before = persistentIndexList();
        QModelIndexList after;
        for (const QModelIndex& held : before) after << index(places[rowAt(held.row()).key], held.column());
        std::ranges::sort(m_rows, {}, [&](const Row& row) { return places.value(row.key); });
        changePersistentIndexList(before, after);
        emit layoutChanged({}, VerticalSortHint);
    }
    m_rows = wanted;
    emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

int RowModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int RowModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

QVariant RowModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    const Cell cell = cellAt(index);
    switch (role) {
    case Qt::DisplayRole: return cell.text;
    case Qt::AccessibleDescriptionRole: return cell.detail;
    case Qt::ToolTipRole:
        return plainToolTip(cell.tip.isEmpty() ? (cell.text + u'\n' + cell.detail).trimmed() : cell.tip);
    case Qt::TextAlignmentRole: return headerData(index.column(), Qt::Horizontal, role);
    default: return {};
    }
}

QVariant RowModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal) return {};
    if (role == Qt::TextAlignmentRole) return (m_columns.value(section).alignment | Qt::AlignVCenter).toInt();
    return role == Qt::DisplayRole ? m_columns.value(section).title : QVariant();
}

} // namespace waypost::ui
