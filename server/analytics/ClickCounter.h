#pragma once

#include "server/analytics/ClickNotes.h"
#include "server/analytics/TopLinks.h"
#include "server/base/Ticker.h"
#include "server/storage/ClickTable.h"
#include "server/storage/Database.h"

namespace waypost {

// Turns noted clicks into the links' totals. One thread classifies and sums them, and never waits
// for the database, so the notes stay short in an outage. Another writes numbered batches.
class ClickCounter {
public:
    // Links whose clicks can wait in memory. Clicks on further ones are counted as dropped.
    static constexpr std::size_t maxWaitingLinks = 2'000'000;

    ClickCounter(ClickNotes& notes, storage::Database& database, QString nodeId, const Clock& clock,
                 Metrics& metrics, Logger& log);
    // Saves what is left.
    ~ClickCounter();
    Q_DISABLE_COPY_MOVE(ClickCounter)

    [[nodiscard]] const TopLinks& topLinks() const { return m_topLinks; }

private:
    Duration sum();
    Duration save();

    ClickNotes& m_notes;
    storage::Database& m_database;
    const Clock& m_clock;
    Logger& m_log;
    Counter& m_counted;
    Counter& m_dropped;
    TopLinks m_topLinks;
    std::mutex m_mutex;
    boost::unordered_flat_map<qint64, qint64> m_waiting;
    storage::clicks::Batch m_batch; // kept as it is until it is known to be written
    std::optional<Ticker> m_summing;
    std::optional<Ticker> m_saving;
};

} // namespace waypost
