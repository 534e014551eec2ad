#pragma once

#include "server/transfer/ImportTypes.h"

namespace waypost::transfer {

// A value from a file, short enough for a message.
inline QString quoted(const QString& value) {
    constexpr int longest = 60;
    return u'"' + (value.size() > longest ? value.left(longest) + "..." : value) + u'"';
}

inline tl::unexpected<Error> badFile(const QString& detail) {
    return fail(ErrorKind::Invalid, "invalid_file", detail);
}

inline tl::unexpected<Error> needsOption(QLatin1String option, const QString& detail) {
    return fail(ErrorKind::Invalid, "option_needed", detail, option);
}

inline tl::unexpected<Error> badRow(const QString& cause) {
    return fail(ErrorKind::Invalid, "invalid_row", cause);
}

// The first few of `total` items, for a note.
inline QString someOf(const QStringList& first, qint64 total) {
    return first.join(", ") +
           (total > first.size() ? QString(" and %1 more").arg(total - first.size()) : QString());
}

} // namespace waypost::transfer
