#include "server/cache/EntryTable.h"

namespace waypost {
namespace {

quint32 footprint(const EntryTable::Entry& entry) {
    // The shared pointer's counts, a map slot at its emptiest, a ghost, and the allocator's share.
    constexpr std::size_t overhead = 16 + 76 + 4 + 16;
    const auto onHeap = [](const std::string& text) {
        return text.capacity() < 16 ? 0 : text.capacity() + 17;
    };
    std::size_t bytes = sizeof entry + overhead + onHeap(entry.key);
    if (entry.value.links.size() > 1) bytes += entry.value.links.capacity() * sizeof(Redirect);
    for (const Redirect& link : entry.value.links)
        bytes += onHeap(link.destination) + onHeap(link.code.utf8()) +
                 static_cast<std::size_t>(link.passwordHash.capacity());
    return static_cast<quint32>(bytes);
}

} // namespace

EntryTable::EntryTable(qint64 budget, Metrics& metrics)
    : m_budget(budget), m_entryCount(metrics.gauge(metric::cacheEntries)),
      m_byteCount(metrics.gauge(metric::cacheBytes)), m_evictions(metrics.counter(metric::evictions)) {}

EntryTable::~EntryTable() {
    clear();
}

std::shared_ptr<EntryTable::Entry> EntryTable::find(std::string_view key) const {
    const auto found = m_entries.find(key);
    return found == m_entries.end() ? nullptr : found->second;
}

void EntryTable::insert(std::shared_ptr<Entry> entry, Duration now) {
    quint8 queue = Probation;
    if (const auto old = find(entry->key); old && old->queue != Absent) {
        queue = old->queue;
        entry->hits = old->hits;
    } else if (!m_ghosts.empty()) {
        const auto [slot, mark] = ghostOf(entry->key);
        if (slot == mark) queue = Main;
    }
    erase(entry->key);

    entry->bytes = footprint(*entry);
    enqueue(*entry, entry->value.links.empty() ? quint8{Absent} : queue);
    ++m_entryCount;
    m_byteCount += entry->bytes;
    const std::string_view key = entry->key;
    m_entries.emplace(key, std::move(entry));

    Queue& absent = m_queues[Absent];
    while (!absent.entries.empty() &&
           (absent.bytes > m_budget / 20 || absent.entries.front().usableUntil <= now))
        erase(absent.entries.front().key);
    while (m_queues[Probation].bytes + m_queues[Main].bytes + absent.bytes > m_budget) evictOrPromote();
}

void EntryTable::evictOrPromote() {
    const bool fromProbation = m_queues[Probation].bytes > m_budget / 10 || m_queues[Main].entries.empty();
    Entry& oldest = m_queues[fromProbation ? Probation : Main].entries.front();
    if (oldest.hits > 0) {
        --oldest.hits;
        dequeue(oldest);
        enqueue(oldest, Main);
        return;
    }
    if (fromProbation) {
        if (m_ghosts.empty()) m_ghosts.resize(m_entries.size());
        const auto [slot, mark] = ghostOf(oldest.key);
        slot = mark;
    }
    m_evictions.add();
    erase(oldest.key);
}

std::pair<quint32&, quint32> EntryTable::ghostOf(std::string_view key) {
    const quint64 hash = std::hash<std::string_view>{}(key);
    return {m_ghosts[hash % m_ghosts.size()], static_cast<quint32>(hash >> 32) | 1};
}

void EntryTable::erase(std::string_view key) {
    const auto found = m_entries.find(key);
    if (found == m_entries.end()) return;
    dequeue(*found->second);
    --m_entryCount;
    m_byteCount -= found->second->bytes;
    m_entries.erase(found);
}

void EntryTable::clear() {
    m_entryCount -= static_cast<qint64>(m_entries.size());
    for (Queue& queue : m_queues) {
        m_byteCount -= std::exchange(queue.bytes, 0);
        queue.entries.clear();
    }
    m_entries.clear();
}

void EntryTable::enqueue(Entry& entry, quint8 queue) {
    entry.queue = queue;
    m_queues[queue].entries.push_back(entry);
    m_queues[queue].bytes += entry.bytes;
}

void EntryTable::dequeue(Entry& entry) {
    Queue& queue = m_queues[entry.queue];
    queue.entries.erase(queue.entries.iterator_to(entry));
    queue.bytes -= entry.bytes;
}

} // namespace waypost
