#include "server/cache/LocalCache.h"

#include "server/cache/EntryTable.h"
#include "server/cache/Floors.h"

#include <QRandomGenerator>

#include <xxhash.h>

namespace waypost {
namespace {

constexpr int stripeCount = 16;

quint64 hashOf(std::string_view key) {
    return XXH3_64bits(key.data(), key.size());
}

} // namespace

Duration jittered(Duration lifetime) {
    return lifetime - Duration(QRandomGenerator::global()->bounded(qint64{lifetime.count() / 10} + 1));
}

// One lock covers a key's entry and its floor, so a put and an invalidation can't interleave.
struct LocalCache::Stripe {
    Stripe(qint64 budget, Metrics& metrics) : entries(budget, metrics) {}

    [[nodiscard]] bool doubts(const Resolution& value) const {
        return value.links.empty() && value.stamp < absenceFloor;
    }

    std::mutex mutex;
    EntryTable entries;
    Floors floors;
    Position absenceFloor;
};

LocalCache::LocalCache(const Settings& settings, const Lease& lease, const Clock& clock, Metrics& metrics)
    : m_ttl(settings.cacheTtl), m_staleLimit(settings.cacheStaleLimit), m_lease(lease), m_clock(clock) {
    metrics.gauge(metric::cacheMaxBytes) = settings.cacheMemory;
    for (int i = 0; i < stripeCount; ++i)
        m_stripes.push_back(std::make_unique<Stripe>(settings.cacheMemory / stripeCount, metrics));
}

LocalCache::~LocalCache() = default;

LocalCache::Stripe& LocalCache::stripeOf(quint64 keyHash) {
    return *m_stripes[keyHash % stripeCount];
}

LocalCache::Hit LocalCache::find(std::string_view key) {
    const Duration now = m_clock.uptime();
    Stripe& stripe = stripeOf(hashOf(key));
    const std::scoped_lock lock(stripe.mutex);
    auto entry = stripe.entries.find(key);
    if (!entry || now >= entry->usableUntil || !m_lease.covers(entry->value, now) ||
        stripe.doubts(entry->value))
        return {};

    EntryTable::noteHit(*entry);
    const bool stale = now >= entry->freshUntil;
    const bool due = stale && now >= entry->refreshAt;
    if (due) entry->refreshAt = now + std::chrono::seconds(1);
    const Resolution* value = &entry->value;
    return {{std::move(entry), value}, stale, due};
}

std::optional<LocalCache::Inspection> LocalCache::inspect(std::string_view key) {
    const Duration now = m_clock.uptime();
    Stripe& stripe = stripeOf(hashOf(key));
    const std::scoped_lock lock(stripe.mutex);
    const auto entry = stripe.entries.find(key);
    if (!entry || now >= entry->usableUntil || stripe.doubts(entry->value)) return std::nullopt;
    return Inspection{entry->value, entry->freshUntil - now, m_lease.covers(entry->value, now)};
}

bool LocalCache::trusts(std::string_view key, const Resolution& value) {
    // The lease first: a renewal promises floors that were raised before it.
    if (!m_lease.covers(value, m_clock.uptime())) return false;
    const quint64 hash = hashOf(key);
    Stripe& stripe = stripeOf(hash);
    const std::scoped_lock lock(stripe.mutex);
    return stripe.floors.accepts(hash, value.stamp);
}

bool LocalCache::put(const std::string& key, Resolution value) {
    const Duration now = m_clock.uptime();
    const bool absent = value.links.empty();
    auto entry = std::make_shared<EntryTable::Entry>();
    entry->key = key;
    entry->value = std::move(value);
    // A link's own expiry is judged at each visit, so no lifetime here can outlast it.
    entry->freshUntil = now + jittered(absent ? std::min(absentLifetime, m_ttl) : m_ttl);
    entry->usableUntil = entry->freshUntil + (absent ? Duration::zero() : m_staleLimit);

    const quint64 hash = hashOf(key);
    Stripe& stripe = stripeOf(hash);
    const std::scoped_lock lock(stripe.mutex);
    if (!stripe.floors.accepts(hash, entry->value.stamp) || stripe.doubts(entry->value)) return false;
    // A generated code is not in the change log. But codes never vanish, so "absent" is the older news.
    if (const auto known = absent ? stripe.entries.find(key) : nullptr; known && !known->value.links.empty())
        return false;
    const bool covered = m_lease.covers(entry->value, now);
    stripe.entries.insert(std::move(entry), now);
    return covered;
}

void LocalCache::invalidate(std::string_view key, Position change) {
    const quint64 hash = hashOf(key);
    Stripe& stripe = stripeOf(hash);
    const std::scoped_lock lock(stripe.mutex);
    if (change.epoch > stripe.floors.epoch()) stripe.entries.clear();
    stripe.floors.raise(hash, change);
    if (const auto entry = stripe.entries.find(key);
        entry && !stripe.floors.accepts(hash, entry->value.stamp))
        stripe.entries.erase(key);
}

void LocalCache::doubtAbsences(Position change) {
    for (const auto& stripe : m_stripes) {
        const std::scoped_lock lock(stripe->mutex);
        stripe->absenceFloor = std::max(stripe->absenceFloor, change);
    }
}

void LocalCache::restartAt(Position position) {
    for (const auto& stripe : m_stripes) {
        const std::scoped_lock lock(stripe->mutex);
        stripe->floors.raiseAll(position);
        stripe->entries.clear();
    }
}

void LocalCache::clear() {
    restartAt({});
}

} // namespace waypost
