#pragma once

#include "server/api/CacheTypes.h"
#include "server/cache/LowerTiers.h"

namespace waypost {

// Looks at what the tiers hold for a code, and alters none of them.
struct Tracer {
    const QString& nodeId;
    LocalCache& cache;
    RedisCache* redis;
    storage::Replicas& replicas;
    storage::Database& primary;
    const Clock& clock;

    [[nodiscard]] api::TraceStep local(const LinkName& name) const;
    // It waits.
    [[nodiscard]] std::vector<api::TraceStep> lower(const LinkName& name) const;
};

} // namespace waypost
