#pragma once

#include "server/storage/Database.h"
#include "server/storage/OutboxTable.h"

#include <QDeadlineTimer>

namespace waypost {

// Counts the outbox's rows. A count stands for twenty times as long as it took, so a small outbox is
// always counted afresh, and a huge one takes no more than a twentieth of a connection.
class Census {
public:
    struct Counts {
        Time at; // by the database's clock
        std::vector<storage::outbox::Count> rows;
        std::optional<Duration> oldestAge;
        qint64 deadAllClears = 0; // rows that said an alert was over

        // An empty channel means all.
        [[nodiscard]] qint64 of(api::DeliveryState state, const QString& channel = {}) const;
        [[nodiscard]] qint64 waiting(const QString& channel = {}) const;
    };

    Census(storage::Database& database, Metrics& metrics);

    // It waits. It also sets the outbox's gauges.
    Result<Counts> take();

private:
    storage::Database& m_database;
    Gauge& m_waiting;
    Gauge& m_dead;
    Gauge& m_oldestAge;
    std::mutex m_mutex;
    Result<Counts> m_last = fail(Error{});
    QDeadlineTimer m_goodUntil{0};
};

} // namespace waypost
