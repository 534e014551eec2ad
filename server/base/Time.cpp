#include "server/base/Time.h"

#include <QRegularExpression>
#include <QTimeZone>

namespace waypost {

QDateTime toDateTime(Time time) {
    return QDateTime::fromMSecsSinceEpoch(toMs(time), QTimeZone::utc());
}

Time toTime(const QDateTime& dateTime) {
    return timeFromMs(dateTime.toMSecsSinceEpoch());
}

// Not through QDateTime, which is ten times slower, and a page of links holds thousands of times.
QString formatTime(Time time) {
    const auto day = std::chrono::floor<std::chrono::days>(time);
    const std::chrono::year_month_day date(day);
    const std::chrono::hh_mm_ss clock(time - day);
    QString text = QString::asprintf(
        "%04d-%02u-%02uT%02d:%02d:%02d", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
        static_cast<unsigned>(date.day()), static_cast<int>(clock.hours().count()),
        static_cast<int>(clock.minutes().count()), static_cast<int>(clock.seconds().count()));
    if (const auto ms = static_cast<int>(clock.subseconds().count()); ms != 0)
        text += QString::asprintf(".%03d", ms);
    return text + u'Z';
}

Result<Time> parseTime(const QString& text) {
    static const QRegularExpression shape(
        R"(\A(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d{1,3})?)?)(?:(?<=\.\d{3})\d+)?(Z|([+-])([01]\d|2[0-3]):?([0-5]\d))?)?\z)",
        QRegularExpression::CaseInsensitiveOption);
    const auto refuse = [&](const QString& cause) {
        return fail(ErrorKind::Invalid, "invalid_time", u'"' + text.left(40) + "\" " + cause);
    };
    const auto match = shape.match(text.trimmed());
    if (!match.hasMatch())
        return refuse("is not a date like 2031-01-01 or a time like 2031-01-01T09:30:00Z.");

    const bool hasClock = match.hasCaptured(2);
    if (hasClock && !match.hasCaptured(3))
        return refuse("has no offset from UTC. Add Z, or one like +02:00.");
    const QDate date = QDate::fromString(match.captured(1), Qt::ISODate);
    const QTime clock = hasClock ? QTime::fromString(match.captured(2), Qt::ISODateWithMs) : QTime(0, 0);
    if (!date.isValid() || !clock.isValid() || match.capturedView(2).startsWith(u"24"))
        return refuse("is not a day or an hour that exists.");

    const std::chrono::minutes offset((match.captured(5).toInt() * 60) + match.captured(6).toInt());
    const Time time = Time(std::chrono::days(QDate(1970, 1, 1).daysTo(date))) +
                      Duration(clock.msecsSinceStartOfDay()) + (match.captured(4) == "-" ? offset : -offset);
    if (time >= std::chrono::sys_days(std::chrono::year(10000) / 1 / 1))
        return refuse("is after the year 9999.");
    return time;
}

} // namespace waypost
