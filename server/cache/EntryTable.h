#pragma once

#include "server/base/Metrics.h"
#include "server/domain/Resolution.h"

#include <boost/intrusive/list.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

#include <memory>

namespace waypost {

// Cache entries within a budget of bytes. Not thread-safe.
//
// Eviction is S3-FIFO. A new entry waits in a probation queue, and moves to the main one only if it
// is hit meanwhile, or was evicted a short while ago. So a crawl over cold links churns a tenth of
// the budget and leaves the popular ones alone. A hit only bumps a small count and relinks nothing.
// Absent codes have a queue and a twentieth of the budget to themselves, for the same reason.
class EntryTable {
public:
    struct Entry : boost::intrusive::list_base_hook<> {
        std::string key;
        Resolution value;
        Duration freshUntil{}; // by Clock::uptime
        Duration usableUntil{};
        Duration refreshAt{};
        quint32 bytes = 0;
        quint8 hits = 0;
        quint8 queue = 0;
    };

    EntryTable(qint64 budget, Metrics& metrics);
    ~EntryTable();
    Q_DISABLE_COPY_MOVE(EntryTable)

    // Null if there is none. The caller's copy stays valid after eviction.
    [[nodiscard]] std::shared_ptr<Entry> find(std::string_view key) const;
    static void noteHit(Entry& entry) { entry.hits = std::min<quint8>(entry.hits + 1, 3); }
    // Replaces an entry with the same key, and inherits its standing.
    void insert(std::shared_ptr<Entry> entry, Duration now);
    void erase(std::string_view key);
    void clear();

private:
    enum QueueIndex : quint8 { Probation, Main, Absent };
    struct Queue {
        boost::intrusive::list<Entry> entries;
        qint64 bytes = 0;
    };

    void enqueue(Entry& entry, quint8 queue);
    void dequeue(Entry& entry);
    void evictOrPromote();
    // The slot that remembers a key's eviction, and the mark that it then holds.
    std::pair<quint32&, quint32> ghostOf(std::string_view key);

    qint64 m_budget;
    Gauge& m_entryCount;
    Gauge& m_byteCount;
    Counter& m_evictions;
    boost::unordered_flat_map<std::string_view, std::shared_ptr<Entry>, std::hash<std::string_view>>
        m_entries;
    std::array<Queue, 3> m_queues;
    std::vector<quint32> m_ghosts; // empty until the first eviction
};

} // namespace waypost
