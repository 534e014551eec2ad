#include "ui/kit/MomentEdit.h"

#include <QCalendarWidget>
#include <QLayout>
#include <QTextCharFormat>
#include <QToolButton>

namespace waypost::ui {

// A style sheet reaches neither the calendar's red weekends nor its green arrows.
MomentEdit::MomentEdit() {
    setCalendarPopup(true);
    QCalendarWidget* calendar = calendarWidget();
    QWidget* popUp = calendar->parentWidget();
    popUp->setAttribute(Qt::WA_StyledBackground);
    popUp->layout()->setContentsMargins(6, 6, 6, 6);
    for (int day = Qt::Monday; day <= Qt::Sunday; ++day)
        calendar->setWeekdayTextFormat(static_cast<Qt::DayOfWeek>(day), {});
    if (auto* earlier = calendar->findChild<QToolButton*>("qt_calendar_prevmonth"))
        earlier->setIcon(icon("chevron-left"));
    if (auto* later = calendar->findChild<QToolButton*>("qt_calendar_nextmonth"))
        later->setIcon(icon("chevron-right"));
}

} // namespace waypost::ui
