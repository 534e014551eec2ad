#pragma once

#include "server/base/Result.h"

namespace waypost::ctl {

inline constexpr int exitDone = 0;
inline constexpr int exitFailed = 1; // in whole or in part
inline constexpr int exitWrongUsage = 2;

inline constexpr QLatin1String wrongUsageCode("wrong_usage");

inline tl::unexpected<Error> wrongUsage(QString detail) {
    return fail(ErrorKind::Invalid, wrongUsageCode, std::move(detail));
}

} // namespace waypost::ctl
