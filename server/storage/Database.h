#pragma once

#include "server/base/Health.h"
#include "server/storage/ConnectionPool.h"
#include "server/storage/SharedCommits.h"

namespace waypost::storage {

// A job is a function from Sql& to a Result, and each call here returns what its job does. They all
// wait for the database, so they are for pool threads.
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

    // Tries whatever kind of work last failed, so that a recovery is noticed without traffic.
    void probe();

    [[nodiscard]] QString engine() const { return m_driver->engine(); }
    [[nodiscard]] const Health& health() const { return m_health; }

private:
    template <class Job, class Runner> static auto keepingResult(const Job& job, const Runner& runner) {
        using Outcome = std::invoke_result_t<Job, Sql&>;
        Outcome outcome = fail(Error{});
        const Result<void> ran = runner([&](Sql& sql) -> Result<void> {
            outcome = job(sql);
            WAYPOST_CHECK(outcome);
            return {};
        });
        return ran ? std::move(outcome) : Outcome(fail(ran.error()));
    }

    Result<void> read(ConnectionPool& pool, const SharedCommits::Job& job);
    Result<void> commit(const SharedCommits::Job& job);

    std::unique_ptr<Driver> m_driver;
    Counter& m_commits;
    Health m_health;
    std::atomic<bool> m_open = false;
    // Before the pools, so that it closes last and folds SQLite's log into the file.
    std::optional<SharedCommits> m_writer;
    ConnectionPool m_lookups;
    ConnectionPool m_scans;
};

} // namespace waypost::storage
