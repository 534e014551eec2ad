#pragma once

#include "server/transfer/ImportTypes.h"

#include <QComboBox>
#include <QScrollArea>

namespace waypost::ui {

// A file's columns, each with its first value and a choice of what it holds.
class ColumnGrid : public QScrollArea {
    Q_OBJECT

public:
    ColumnGrid();

    // Hidden without columns.
    void setColumns(const std::vector<transfer::Column>& columns);
    // For ImportOptions: empty until the user changes something, and then all that is shown.
    [[nodiscard]] const QMap<QString, transfer::Field>& choices() const { return m_choices; }
    void forgetChoices() { m_choices.clear(); }

signals:
    void filled();
    // By the user.
    void changed();

private:
    static QString labelOf(transfer::Field field);
    QWidget* tileFor(const transfer::Column& column);
    void choose(const QComboBox& chosen);

    QList<QComboBox*> m_boxes;
    QMap<QString, transfer::Field> m_choices;
};

} // namespace waypost::ui
