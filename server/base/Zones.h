#pragma once

#include "server/base/Result.h"

#include <QTimeZone>

namespace waypost {

// An IANA name, "UTC", or an offset like "UTC+02:00". To Qt, any other word is UTC too.
Result<QTimeZone> parseTimeZone(const QString& name);

} // namespace waypost
