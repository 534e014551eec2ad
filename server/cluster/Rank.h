#pragma once

#include "server/cluster/Roster.h"

namespace waypost {

// How many nodes with a lease come before this one by id, as last known. The first leads: it does
// the work that a fleet should do only once.
inline int rankIn(const Roster& roster) {
    return static_cast<int>(std::ranges::count_if(roster.lastRead(), [&](const storage::nodes::Node& node) {
        return node.hasLease && node.id < roster.ownId();
    }));
}

} // namespace waypost
