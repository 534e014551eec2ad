#pragma once

#include "server/base/Time.h"

namespace waypost {

// "500ms", "90s", "15m", "1h", "7d".
Result<Duration> parseDuration(const QString& text);

// "64KB", "256MB", "2GB", in powers of 1,024.
Result<qint64> parseByteSize(const QString& text);

} // namespace waypost
