#pragma once

#include "server/base/Metrics.h"
#include "server/storage/Driver.h"

#include <condition_variable>
#include <functional>
#include <future>
#include <thread>

namespace waypost::storage {

// The one writer. Jobs that arrive while a commit is on its way to disk share the next one, so the
// cost of a sync is split among them, and a lone job waits for nobody.
//
// There are no savepoints, which would copy every page that a job touches. A job that fails before
// it writes leaves nothing to undo. If one fails later, the group is rolled back and each job runs
// again alone. So a job must have no effects but its statements and its result.
class SharedCommits {
public:
    using Job = std::function<Result<void>(Sql&)>;

    using Connect = std::function<Result<std::unique_ptr<Connection>>()>;

    SharedCommits(Connect reconnect, std::unique_ptr<Connection> connection, Counter& commits);

    // Returns when the job's writes are durable, or have failed.
    Result<void> run(const Job& job);

private:
    struct Waiting {
        const Job* job;
        std::promise<Result<void>> promise;
        Result<void> outcome;
    };

    void work(const std::stop_token& stop);
    void settle(std::span<Waiting> group);
    Result<void> commitTogether(std::span<Waiting> group);

    Connect m_reconnect;
    std::unique_ptr<Connection> m_connection;
    Counter& m_commits;
    std::mutex m_mutex;
    std::condition_variable_any m_arrived;
    std::vector<Waiting> m_queue; // no longer than there are threads to wait in run()
    std::jthread m_thread;
};

} // namespace waypost::storage
