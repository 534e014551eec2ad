#pragma once

#include "app/ctl/Output.h"
#include "server/api/StatsTypes.h"

namespace waypost::ctl {

// Clicks as people read them: a summary, a graph over time, and the largest sources of each kind.
void printStats(Output& output, const api::Stats& stats);

} // namespace waypost::ctl
