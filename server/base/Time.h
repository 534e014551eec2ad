#pragma once

#include "server/base/Result.h"

#include <QDateTime>

#include <chrono>

namespace waypost {

using Duration = std::chrono::milliseconds;
using Time = std::chrono::sys_time<Duration>;

inline Time timeFromMs(qint64 sinceEpoch) {
    return Time(Duration(sinceEpoch));
}

inline qint64 toMs(Time time) {
    return time.time_since_epoch().count();
}

QDateTime toDateTime(Time time); // in UTC
Time toTime(const QDateTime& dateTime);

// RFC 3339 in UTC, with milliseconds only where there are some.
QString formatTime(Time time);

// A date (00:00 UTC) or an RFC 3339 time. A time without an offset is ambiguous, and refused.
Result<Time> parseTime(const QString& text);

} // namespace waypost
