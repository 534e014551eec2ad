#pragma once

#include "ui/kit/Look.h"
#include "ui/kit/Theme.h"

namespace waypost::ui {

// A raised surface with its content in a column.
class Card : public QFrame {
public:
    explicit Card(std::initializer_list<QWidget*> content = {}, int margin = spacing::card)
        : m_body(column(this, spacing::near, margin)) {
        setLook(this, "card");
        for (QWidget* widget : content) m_body->addWidget(widget);
    }

    [[nodiscard]] QVBoxLayout* body() const { return m_body; }

private:
    QVBoxLayout* m_body;
};

} // namespace waypost::ui
