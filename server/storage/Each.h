#pragma once

#include "server/storage/Sql.h"

namespace waypost::storage {

// The parameter of {each}: numbers, or codes, which need no escaping.
template <class Items> Value each(const Items& items) {
    std::string list;
    for (const auto& item : items) {
        if (!list.empty()) list += ',';
        if constexpr (std::is_integral_v<std::ranges::range_value_t<Items>>)
            list += std::to_string(item);
        else
            list += '"' + item + '"';
    }
    return '[' + list + ']';
}

} // namespace waypost::storage
