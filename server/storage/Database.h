#pragma once

#include "server/base/Health.h"
#include "server/storage/ConnectionPool.h"
#include "server/storage/SharedCommits.h"

namespace waypost::storage {

// A job is a function from Sql& to a Result, and each call here returns what its job does. They all
// wait for the database, so they are for pool threads.
//
// A lookup that fails or misses its deadline opens the breaker: from then on every job fails at once,
// until a probe succeeds. A database that is slow but answers opens nothing.
class Database {
public:
    Database(std::unique_ptr<Driver> driver, const Clock& clock, Metrics& metrics, Logger& log);

    // Connects and migrates. Until then, every job fails with Unavailable.
    Result<void> open();

    // Reads by key have connections of their own, so that a slow report can't delay a visitor.
    template <class Job> auto lookUp(const Job& job) {
        return keepingResult(job, [this](const auto& run) { return read(m_lookups, run); });
    }
    template <class Job> auto scan(const Job& job) {
        return keepingResult(job, [this](const auto& run) { return read(m_scans, run); });
    }
    // All or nothing, and durable on return. The job may run twice: see SharedCommits.
    template <class Job> auto write(const Job& job) {
        return keepingResult(job, [this](const auto& run) { return commit(run); });
    }

    // For what nodes report about themselves. Each statement commits alone, and takes no write lock.
    // Only for an engine that nodes share.
    template <class Job> auto note(const Job& job) {
        return keepingResult(job, [this](const auto& run) { return read(m_notes, run); });
    }

    // A connection for the caller alone. If the database may have been rolled back since the last one
    // was made, a new epoch of the change log begins first.
    Result<std::unique_ptr<Connection>> connectWriter();

    // Notices an outage, and a recovery, without traffic. Returns the time until it is due again.
    Duration probe();

    [[nodiscard]] QString engine() const { return m_driver->engine(); }
    [[nodiscard]] QString name() const { return m_driver->name(); }
    [[nodiscard]] const Health& health() const { return m_health; }

private:
    [[nodiscard]] Result<void> admit() const;
    Result<void> read(ConnectionPool& pool, const SharedCommits::Job& job);
    Result<void> commit(const SharedCommits::Job& job);

    std::unique_ptr<Driver> m_driver;
    const Clock& m_clock;
    Counter& m_commits;
    Health m_health;
    std::atomic<bool> m_open = false;
    // Before the pools, so that it closes last and folds SQLite's log into the file.
    std::optional<SharedCommits> m_writer;
    ConnectionPool m_lookups;
    ConnectionPool m_scans;
    ConnectionPool m_notes;
};

} // namespace waypost::storage
