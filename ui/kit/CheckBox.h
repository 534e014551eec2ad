#pragma once

#include "ui/kit/Icons.h"

#include <QCheckBox>
#include <QPainter>
#include <QStyleOptionButton>

namespace waypost::ui {

// Draws its own tick, for the same reason as DropDown draws its arrow.
class CheckBox : public QCheckBox {
public:
    using QCheckBox::QCheckBox;

protected:
    void paintEvent(QPaintEvent* event) override {
        QCheckBox::paintEvent(event);
        if (!isChecked()) return;
        QStyleOptionButton option;
        initStyleOption(&option);
        const QRect box = style()->subElementRect(QStyle::SE_CheckBoxIndicator, &option, this);
        QPainter painter(this);
        ui::icon("check-lg", Tone::Accent).paint(&painter, box.adjusted(1, 1, -1, -1));
    }
};

} // namespace waypost::ui
