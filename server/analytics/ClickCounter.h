#pragma once

#include "server/analytics/Agents.h"
#include "server/analytics/ClickNotes.h"
#include "server/analytics/ClickSums.h"
#include "server/analytics/TopLinks.h"
#include "server/base/Ticker.h"
#include "server/storage/Database.h"

namespace waypost {

// Turns noted clicks into the links' totals and tallies. One thread classifies and sums them, and never
// waits for the database, so the notes stay short in an outage. Another writes numbered batches.
class ClickCounter {
public:
    ClickCounter(ClickNotes& notes, storage::Database& database, QString nodeId, const Clock& clock,
                 Metrics& metrics, Logger& log);
    // Saves what is left.
    ~ClickCounter();
    Q_DISABLE_COPY_MOVE(ClickCounter)

    [[nodiscard]] const TopLinks& topLinks() const { return m_topLinks; }

private:
    Duration sum();
    void sumSheet(ClickNotes::Sheet& sheet, ClicksByLink& visits);
    Duration save();
    void queueWaiting();

    ClickNotes& m_notes;
    storage::Database& m_database;
    QString m_nodeId;
    QByteArray m_run;
    const Clock& m_clock;
    Logger& m_log;
    Counter& m_counted;
    Counter& m_dropped;
    Agents m_agents;
    TopLinks m_topLinks;
    std::mutex m_mutex;
    ClickSums m_waiting;
    std::deque<storage::clicks::Batch> m_batches; // each is kept as it is until it is known to be written
    qint64 m_lastNumber = 0;
    std::optional<Ticker> m_summing;
    std::optional<Ticker> m_saving;
};

} // namespace waypost
