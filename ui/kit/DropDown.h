#pragma once

#include "ui/kit/Icons.h"

#include <QComboBox>
#include <QPainter>
#include <QStyledItemDelegate>

namespace waypost::ui {

// Draws the arrow of a control that opens a pop-up. A style sheet could only name a file of one colour.
template <class Control> class DropDown : public Control {
protected:
    void paintEvent(QPaintEvent* event) override {
        constexpr int side = 11;
        Control::paintEvent(event);
        QPainter painter(this);
        icon("chevron-down").paint(&painter, this->width() - (2 * side), 0, side, this->height());
    }
};

class ChoiceBox : public DropDown<QComboBox> {
public:
    ChoiceBox() { setItemDelegate(new QStyledItemDelegate(this)); } // the default one ignores style sheets
};

} // namespace waypost::ui
