#pragma once

#include "server/base/Time.h"

namespace waypost {

// "500ms", "90s", "15m", "1h", "7d".
Result<Duration> parseDuration(const QString& text);

// "64KB", "256MB", "2GB", in powers of 1,024.
Result<qint64> parseByteSize(const QString& text);

struct Rate {
    qint64 count = 0;
    Duration period{};
};

// "100/1m" or "5/s". "off" gives none.
Result<std::optional<Rate>> parseRate(const QString& text);

} // namespace waypost
