#include "server/cache/Resolver.h"

#include <future>

namespace waypost {
namespace {

constexpr int readThreads = 8;
constexpr int readQueue = 4096;

} // namespace

Resolver::Resolver(LocalCache& cache, Source source, Metrics& metrics)
    : m_cache(cache), m_source(std::move(source)), m_hits(metrics.counter(metric::localHits)),
      m_misses(metrics.counter(metric::localMisses)), m_negativeHits(metrics.counter(metric::negativeHits)),
      m_staleHits(metrics.counter(metric::staleHits)), m_coalesced(metrics.counter(metric::coalesced)),
      m_time(metrics.histogram(metric::localTime)), m_pool("lookups", readThreads, readQueue) {}

std::shared_ptr<const Resolution> Resolver::counted(LocalCache::Hit hit) {
    m_hits.add();
    if (hit.value->links.empty()) m_negativeHits.add();
    if (hit.stale) m_staleHits.add();
    return std::move(hit.value);
}

// Reading the clock twice would cost as much as the lookup.
LocalCache::Hit Resolver::findSometimesTimed(const std::string& key) {
    thread_local unsigned lookups = 0;
    if (lookups++ % 64 != 0) return m_cache.find(key);
    const Stopwatch stopwatch;
    LocalCache::Hit hit = m_cache.find(key);
    m_time.record(stopwatch.elapsed());
    return hit;
}

std::shared_ptr<const Resolution> Resolver::cached(const std::string& key) {
    LocalCache::Hit hit = findSometimesTimed(key);
    if (!hit.value) return nullptr;
    if (hit.due) {
        std::unique_lock lock(m_mutex);
        const bool first = m_flights.try_emplace(key).second;
        lock.unlock();
        if (first) startRead(key);
    }
    return counted(std::move(hit));
}

void Resolver::resolve(const std::string& key, Done done) {
    std::unique_lock lock(m_mutex);
    // Under the lock, so that a read that is just ending is either joined or found in the cache.
    if (LocalCache::Hit hit = m_cache.find(key); hit.value) {
        lock.unlock();
        done(counted(std::move(hit)));
        return;
    }
    m_misses.add();
    const auto [flight, first] = m_flights.try_emplace(key);
    flight->second.push_back(std::move(done));
    lock.unlock();
    if (first)
        startRead(key);
    else
        m_coalesced.add();
}

Resolver::Answer Resolver::resolveAndWait(const std::string& key) {
    const auto promise = std::make_shared<std::promise<Answer>>();
    resolve(key, [promise](const Answer& answer) { promise->set_value(answer); });
    return promise->get_future().get();
}

void Resolver::startRead(const std::string& key) {
    const auto queued = m_pool.submit([this, key] { read(key); });
    if (queued) return;
    for (const Done& done : takeWaiters(key, true)) done(fail(queued.error()));
}

Resolver::Waiters Resolver::takeWaiters(const std::string& key, bool last) {
    const std::scoped_lock lock(m_mutex);
    Waiters waiters = std::exchange(m_flights[key], {});
    if (last) m_flights.erase(key);
    return waiters;
}

// Those who asked before a read began can always have its result. Those who joined later may have
// asked after an edit that the read missed, so they get it only if the cache accepts it, and
// otherwise wait for another read. Nobody waits for more than two.
void Resolver::read(const std::string& key) {
    for (bool settled = false; !settled;) {
        Waiters waiters = takeWaiters(key, false);
        const Answer answer = m_source(key).map(
            [](Resolution value) { return std::make_shared<const Resolution>(std::move(value)); });
        {
            const std::scoped_lock lock(m_mutex);
            Waiters& latecomers = m_flights[key];
            settled = !answer || m_cache.put(key, **answer) || latecomers.empty();
            if (settled) {
                std::ranges::move(latecomers, std::back_inserter(waiters));
                m_flights.erase(key);
            }
        }
        for (const Done& done : waiters) done(answer);
    }
}

} // namespace waypost
