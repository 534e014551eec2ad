#pragma once

#include "app/ctl/Outcome.h"
#include "server/api/Json.h"

namespace waypost::ctl {

// What a pair of options such as --title and --no-title asks of an edit.
template <class T>
Result<api::Change<T>> changeOf(const char* setting, const std::optional<T>& value, const char* clearing,
                                bool clear) {
    if (value && clear)
        return wrongUsage(
            QString("Give %1 or %2, not both.").arg(QLatin1String(setting), QLatin1String(clearing)));
    return api::Change<T>{value.has_value() || clear, value};
}

} // namespace waypost::ctl
