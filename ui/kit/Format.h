#pragma once

#include "server/api/OpsTypes.h"

#include <QCoreApplication>

namespace waypost::ui {

// Figures and times as people read them, in their locale. A figure that was not measured is a dash.
class Format {
    Q_DECLARE_TR_FUNCTIONS(Format)

public:
    static QString unknown();
    static QString count(qint64 value);
    static QString number(api::Figure value);  // 0.25, 12.5, 48,210
    static QString compact(api::Figure value); // 48.2k, where room is short
    static QString latency(api::Figure milliseconds);
    static QString lag(api::Figure milliseconds); // which may be minutes or hours
    static QString bytes(api::Figure size);       // in powers of 1,024, as the settings are
    static QString percent(api::Figure share);
    static QString exactSpan(Duration length); // in the largest unit that leaves nothing over
    static QString span(Duration length);      // in its largest whole unit
    static QString inTheLast(Duration length); // in the last 5 minutes

    static QString clock(Time time, bool withSeconds = true);
    static QString dateAndTime(Time time);
    static QString recent(Time time); // the hour if it is today, else the date
};

} // namespace waypost::ui
