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
    QString text = "0000-00-00T00:00:00.000Z";
    const auto putBefore = [&text](qsizetype end, qint64 number) {
        for (; number > 0 && end > 0; number /= 10)
            text[--end] = QChar(static_cast<int>('0' + (number % 10)));
    };
    putBefore(4, static_cast<int>(date.year()));
    putBefore(7, static_cast<unsigned>(date.month()));
    putBefore(10, static_cast<unsigned>(date.day()));
    putBefore(13, clock.hours().count());
    putBefore(16, clock.minutes().count());
    putBefore(19, clock.seconds().count());
    putBefore(23, clock.subseconds().count());
    return clock.subseconds().count() == 0 ? text.remove(19, 4) : text;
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
