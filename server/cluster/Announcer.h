#pragma once

#include "server/api/Confirmation.h"
#include "server/cluster/ChangeApplier.h"
#include "server/cluster/Roster.h"

namespace waypost {

// Sees a committed change through: it applies it here, and waits for the other nodes to have it.
class Announcer {
public:
    // It waits only for nodes that hold a lease, so a dead one costs this once or twice, not each time.
    static constexpr std::chrono::seconds patience{2};

    Announcer(storage::Database& database, ChangeApplier& applier, Roster& roster, const Clock& clock,
              Metrics& metrics);

    // `changes` are in the log's order, and there is at least one.
    api::Confirmation announce(const std::vector<storage::changes::Change>& changes);

    // Commits `work`, if there is any, with an entry in the log, and announces that.
    Result<api::Confirmation> commit(storage::changes::Kind kind, const std::string& subject,
                                     const storage::SharedCommits::Job& work = {});

private:
    api::Confirmation waitForOthers(Position change);

    storage::Database& m_database;
    ChangeApplier& m_applier;
    Roster& m_roster;
    const Clock& m_clock;
    Histogram& m_time;
    Counter& m_confirmed;
    Counter& m_unconfirmed;
};

} // namespace waypost
