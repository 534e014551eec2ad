#pragma once

#include "ui/kit/Card.h"
#include "ui/kit/RowModel.h"

#include <functional>

namespace waypost::ui {

class EmptyState;
class Label;
class RowView;

// A live table under a heading, with buttons for what can be done to the selected row.
class TableCard : public Card {
    Q_OBJECT

public:
    struct RowAction {
        QString name;
        QIcon icon;
        QString text; // in menus
        QString buttonText;
        std::function<void(const QString& key)> run;
        std::function<bool(const QString& key)> appliesTo; // if not to every row
    };

    TableCard(const QString& name, const QString& title, const QList<Column>& columns);

    // Each becomes a button, an entry of the table's menu, and one of actions().
    void addRowAction(RowAction rowAction);
    // The same for an action that needs no row.
    QAction* addPlainAction(const QString& name, const QIcon& icon, const QString& text,
                            const QString& buttonText, const std::function<void()>& run);
    // Makes the card as tall as its rows, up to this many. Otherwise it takes the room that it is given.
    void fitRows(int most) { m_mostRows = most; }

    void setRows(const QList<Row>& rows);
    void setNote(const QString& text);
    void select(const QString& key);
    [[nodiscard]] std::optional<QString> selectedKey() const;

    [[nodiscard]] QHBoxLayout* heading() const { return m_heading; }
    [[nodiscard]] RowView* view() const { return m_view; }
    // Shown while there are no rows.
    [[nodiscard]] EmptyState* emptyState() const { return m_empty; }

signals:
    void rowSelected(const QString& key);
    // The table was scrolled to its last row.
    void endReached();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void offerActions();

    RowModel* m_model;
    RowView* m_view;
    QHBoxLayout* m_heading;
    Label* m_note;
    EmptyState* m_empty;
    QList<std::pair<QAction*, std::function<bool(const QString&)>>> m_conditions;
    int m_mostRows = 0;
};

} // namespace waypost::ui
