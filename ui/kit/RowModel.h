#pragma once

#include "ui/kit/Theme.h"

#include <QAbstractTableModel>

namespace waypost::ui {

struct Cell {
    enum class Look : std::uint8_t { Plain, Strong, Pill, Gauge };

    QString text;
    QString detail; // a second, smaller line
    Look look = Look::Plain;
    Tone tone = Tone::Neutral; // of a pill or a gauge
    double share = 0;          // how full a gauge is, from 0 to 1
    QString tip;

    static Cell strong(const QString& text, const QString& detail = {}) {
        return {text, detail, Look::Strong};
    }
    static Cell pill(Tone tone, const QString& text, const QString& tip = {}) {
        return {text, {}, Look::Pill, tone, 0, tip};
    }
    static Cell gauge(Tone tone, const QString& text, double share) {
        return {text, {}, Look::Gauge, tone, share};
    }
};

struct Row {
    QString key; // tells it from the others, from one refresh to the next
    QList<Cell> cells;
};

struct Column {
    QString title;
    double width = 0; // in line heights; those without one share what is left
    Qt::Alignment alignment = Qt::AlignLeft;
};

// A list that the server sends whole each time. A row that stays keeps its index, and so its selection.
class RowModel : public QAbstractTableModel {
    Q_OBJECT

public:
    explicit RowModel(QList<Column> columns) : m_columns(std::move(columns)) {}

    void setRows(const QList<Row>& rows);
    [[nodiscard]] const Row& rowAt(int row) const { return m_rows.at(row); }
    [[nodiscard]] Cell cellAt(const QModelIndex& index) const {
        return rowAt(index.row()).cells.value(index.column());
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QList<Column> m_columns;
    QList<Row> m_rows;
};

} // namespace waypost::ui
