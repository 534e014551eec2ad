#pragma once

#include "ui/kit/DropDown.h"

#include <QDateTimeEdit>

namespace waypost::ui {

// A date and a time, with a pop-up calendar in the theme's looks.
class MomentEdit : public DropDown<QDateTimeEdit> {
public:
    MomentEdit();
};

} // namespace waypost::ui
