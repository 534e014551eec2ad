#include "server/limiter/LocalBuckets.h"

#include <xxhash.h>

namespace waypost::limiting {

quint64 BucketName::id() const {
    const QByteArray name = text();
    return XXH3_64bits(name.constData(), name.size());
}

void LocalBuckets::take(const BucketName& name, Rate rate, qint64 cost, Done done) {
    done(takeNow(name, rate, cost));
}

Verdict LocalBuckets::takeNow(const BucketName& name, Rate rate, qint64 cost) {
    // The list's and the map's nodes, and the caller's text.
    constexpr std::size_t overhead = sizeof(Bucket) + 192;
    const std::scoped_lock lock(m_mutex);
    const Duration now = m_clock.uptime();
    const auto [slot, isNew] = m_byId.try_emplace(name.id());
    if (isNew) slot->second = m_quietestFirst.insert(m_quietestFirst.end(), {name, {.at = now}});
    if (cost != 0) m_quietestFirst.splice(m_quietestFirst.end(), m_quietestFirst, slot->second);

    Bucket& bucket = *slot->second;
    const Verdict verdict = limiting::take(m_algorithm, bucket.state, rate, cost, now);
    bucket.wholeAt = now + verdict.resetIn;
    m_bytes -= std::exchange(bucket.bytes, overhead + (bucket.state.log.capacity() * sizeof(Duration)));
    m_bytes += bucket.bytes;

    while (m_quietestFirst.size() > 1 && (m_bytes > maxBytes || m_quietestFirst.front().wholeAt <= now))
        erase(m_quietestFirst.front().name.id());
    return verdict;
}

Result<std::vector<BucketName>> LocalBuckets::live() {
    const std::scoped_lock lock(m_mutex);
    const Duration now = m_clock.uptime();
    std::vector<const Bucket*> buckets;
    for (const Bucket& bucket : m_quietestFirst)
        if (bucket.wholeAt > now) buckets.push_back(&bucket);
    const auto end = buckets.begin() + std::min<std::ptrdiff_t>(std::ssize(buckets), 1000);
    std::ranges::partial_sort(buckets, end, std::greater{}, &Bucket::wholeAt);
    std::vector<BucketName> names;
    std::ranges::transform(buckets.begin(), end, std::back_inserter(names), &Bucket::name);
    return names;
}

void LocalBuckets::reset(quint64 id) {
    const std::scoped_lock lock(m_mutex);
    erase(id);
}

void LocalBuckets::erase(quint64 id) {
    const auto found = m_byId.find(id);
    if (found == m_byId.end()) return;
    m_bytes -= found->second->bytes;
    m_quietestFirst.erase(found->second);
    m_byId.erase(found);
}

} // namespace waypost::limiting
