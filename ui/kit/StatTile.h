#pragma once

#include "ui/kit/Card.h"
#include "ui/kit/Format.h"
#include "ui/kit/Label.h"

namespace waypost::ui {

// One figure, with what it is above and a note below. It is unknown until it is set.
class StatTile : public Card {
public:
    StatTile(const QString& name, const QString& caption)
        : m_value(new Label(Format::unknown(), TextStyle::Figure)),
          m_note(new Label({}, TextStyle::Caption)) {
        m_value->setObjectName(name);
        m_note->setObjectName(name + "Note");
        body()->setSpacing(spacing::tight - 1);
        body()->setContentsMargins(spacing::card, spacing::gap - 2, spacing::near, spacing::gap - 2);
        body()->addWidget(new Label(caption, TextStyle::Muted));
        body()->addWidget(m_value);
        body()->addWidget(m_note);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed); // tiles in a row stay as wide as each other
    }

    void setFigure(const QString& value, const QString& note) {
        m_value->setText(value);
        m_note->setText(note);
    }

private:
    Label* m_value;
    Label* m_note;
};

} // namespace waypost::ui
