#include "server/base/Zones.h"

#include <QRegularExpression>

namespace waypost {

Result<QTimeZone> parseTimeZone(const QString& name) {
    // Not by Qt's list of zones, which lacks older names that browsers still send, like Asia/Calcutta.
    static const QRegularExpression shape(R"(\A(UTC([+-]\d\d(:\d\d)?)?|[A-Za-z]+(/[\w+-]+)+)\z)");
    if (QTimeZone zone = name.contains(shape) ? QTimeZone(name.toLatin1()) : QTimeZone(); zone.isValid())
        return zone;
    return fail(ErrorKind::Invalid, "invalid_parameter",
                u'"' + name.left(60) + "\" is not a time zone, like Europe/Berlin or UTC+02:00.",
                "time_zone");
}

} // namespace waypost
