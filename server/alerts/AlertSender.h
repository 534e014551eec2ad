#pragma once

#include "server/alerts/Monitor.h"
#include "server/outbox/Notifier.h"

namespace waypost {

// Tells people of each alert through the outbox, once when it has lasted alerts.delay, and once when
// it has been over for as long. The leading node does it for the fleet.
class AlertSender {
public:
    AlertSender(Observatory& observatory, const Roster& roster, Notifier& notifier,
                storage::Database& database, const Settings& settings, const Clock& clock)
        : m_observatory(observatory), m_roster(roster), m_notifier(notifier), m_database(database),
          m_settings(settings), m_clock(clock) {}

    // It waits, and is for one thread.
    Result<void> reconcile();

private:
    Result<void> send(const api::Alert& alert, bool raised);

    Observatory& m_observatory;
    const Roster& m_roster;
    Notifier& m_notifier;
    storage::Database& m_database;
    const Settings& m_settings;
    const Clock& m_clock;
    QHash<QString, Duration> m_overSince; // by key
};

} // namespace waypost
