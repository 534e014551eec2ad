#pragma once

#include "server/base/WorkerPool.h"
#include "server/cache/LocalCache.h"

#include <unordered_map>

namespace waypost {

// Finds what a code resolves to: in the local cache, or else by one read that concurrent misses
// share.
class Resolver {
public:
    using Answer = Result<std::shared_ptr<const Resolution>>;
    using Done = std::function<void(const Answer&)>;
    // Runs on the resolver's own threads. It must reflect every change confirmed before it began.
    using Source = std::function<Result<Resolution>(const std::string& key)>;

    Resolver(LocalCache& cache, Source source, Metrics& metrics);

    // Null unless the local cache can answer. An entry past its TTL is served, and read again behind
    // the visitor's back: it is not wrong, since changes drop entries at once.
    std::shared_ptr<const Resolution> cached(const std::string& key);
    // Never waits: `done` runs now or later, on any thread.
    void resolve(const std::string& key, Done done);
    Answer resolveAndWait(const std::string& key);
    // Waits for the reads that are under way.
    void finish() { m_pool.waitUntilIdle(); }

private:
    using Waiters = std::vector<Done>;

    std::shared_ptr<const Resolution> counted(LocalCache::Hit hit);
    LocalCache::Hit findSometimesTimed(const std::string& key);
    void startRead(const std::string& key);
    void read(const std::string& key);
    Waiters takeWaiters(const std::string& key, bool last);

    LocalCache& m_cache;
    Source m_source;
    Counter& m_hits;
    Counter& m_misses;
    Counter& m_negativeHits;
    Counter& m_staleHits;
    Counter& m_coalesced;
    Histogram& m_time;
    std::mutex m_mutex;
    std::unordered_map<std::string, Waiters> m_flights;
    WorkerPool m_pool;
};

} // namespace waypost
