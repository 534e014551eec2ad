#pragma once

#include "server/cluster/ChangeApplier.h"
#include "server/cluster/Roster.h"

namespace waypost {

// Keeps this node a member of its fleet. It reads the change log, applies it, and only then records
// how far it has come, which renews the lease.
class Follower {
public:
    Follower(storage::nodes::Identity identity, storage::Database& database, ChangeApplier& applier,
             Roster& roster, Lease& lease, Duration staleLimit, const Clock& clock, Logger& log);
    // Signs off, so it must outlive the node's last connection.
    ~Follower();
    Q_DISABLE_COPY_MOVE(Follower)

    // Registers, catches up, and goes on following. Fails if another live process has this node's id.
    Result<void> join();

private:
    Result<void> claimId();
    Duration step();
    Result<void> follow();
    Result<void> catchUp();
    Result<void> startAfresh(Position head);

    storage::nodes::Identity m_identity;
    storage::Database& m_database;
    ChangeApplier& m_applier;
    Roster& m_roster;
    Lease& m_lease;
    Duration m_servesFor;
    const Clock& m_clock;
    Logger& m_log;

    std::unique_ptr<storage::Connection> m_connection;
    bool m_enrolled = false;
    Position m_position;
    std::optional<Position> m_recorded;
    Duration m_recordedAt{};
    std::optional<Ticker> m_following;
    std::optional<Ticker> m_tidying;
};

} // namespace waypost
