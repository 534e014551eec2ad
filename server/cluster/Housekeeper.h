#pragma once

#include "server/cluster/Roster.h"
#include "server/links/Expiries.h"

namespace waypost {

// The chores that only the leading node does. Each is safe if two nodes briefly both think they lead,
// since it reads what is due in the transaction that deals with it.
class Housekeeper {
public:
    static constexpr std::chrono::hours keptFor{24};
    // Long enough for the last 30 days of any time zone.
    static constexpr std::chrono::days hourlyClicksKeptFor{32};

    Housekeeper(const Expiries& expiries, storage::Database& database, const Roster& roster,
                const Settings& settings, const Clock& clock);

private:
    Duration step();
    // Says whether there was a block to build.
    Result<bool> extendSearchIndex();
    // One batch of each. Says whether there may be more.
    Result<bool> prune();

    const Expiries& m_expiries;
    storage::Database& m_database;
    const Roster& m_roster;
    const Settings& m_settings;
    const Clock& m_clock;
    Duration m_pruneAt;
    Ticker m_thread;
};

} // namespace waypost
