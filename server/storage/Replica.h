#pragma once

#include "server/api/ReplicationTypes.h"
#include "server/base/Ticker.h"
#include "server/domain/Resolution.h"
#include "server/storage/Database.h"
#include "server/storage/postgres/PostgresDriver.h"
#include "server/storage/postgres/Wal.h"

namespace waypost::storage {

// A read replica, and how far behind it is.
//
// Twice a second it rewrites a heartbeat row on the primary, and looks whether the replica has the
// beat before. If so there is no lag, however idle the database. If not, the lag is the age of the
// beat that it has. Only the primary's clock is used.
class Replica {
public:
    static constexpr std::chrono::seconds mostLag{5};

    Replica(const QString& url, Database& primary, const Clock& clock, Metrics& metrics, Logger& log);

    void startWatching(const QByteArray& installation);
    void setTakenOut(bool out) { m_takenOut = out; }

    [[nodiscard]] bool isInUse() const { return state() == api::ReplicaState::InUse; }
    Result<Resolution> read(const std::string& key);

    [[nodiscard]] QString name() const { return m_driver.name(); }
    [[nodiscard]] MetricName labelled(const MetricName& name) const { return name.with(m_label.constData()); }
    [[nodiscard]] const Health& health() const { return m_health; }
    [[nodiscard]] api::ReplicaReport report() const;

private:
    [[nodiscard]] api::ReplicaState state() const;
    void watch(const QByteArray& installation);
    void remember(const Result<wal::Beat>& beat);
    [[nodiscard]] api::ReplicaReport lagOf(const wal::Progress& progress, Time now) const;

    PostgresDriver m_driver;
    QByteArray m_label;
    Database& m_primary;
    Health m_health;
    Gauge& m_lagGauge;
    Gauge& m_lagBytesGauge;
    ConnectionPool m_connections;

    std::atomic<bool> m_takenOut = false;
    std::atomic<api::ReplicaState> m_byLag = api::ReplicaState::Unmeasured;
    std::deque<wal::Beat> m_beats; // unbroken, so empty after a failure of the primary
    mutable std::mutex m_mutex;
    api::ReplicaReport m_lag;
    std::optional<Ticker> m_watching;
};

using Replicas = std::deque<Replica>;

} // namespace waypost::storage
