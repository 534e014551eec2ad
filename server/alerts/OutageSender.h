#pragma once

#include "server/alerts/Monitor.h"
#include "server/outbox/Notifier.h"

namespace waypost {

// The alert that the database is down can't wait in that database. This sends it, and its end,
// straight from memory, and retries as the outbox would for as long as the process lives.
//
// Nodes can't agree on anything then. The one that led sends at once, and each other five minutes
// after the one before it, in case that went down with the database.
class OutageSender {
public:
    OutageSender(const Monitor& monitor, const Roster& roster, const Notifier& notifier,
                 const Channels& channels, Deliverer& deliverer, const Settings& settings,
                 const QString& dataDir, const Clock& clock);

    // It does not wait, and is for one thread.
    void step();

private:
    struct Unsent {
        Notifier::Message message;
        Duration firstAttempt;
        Duration due;
    };
    // Shared with the attempts under way, which may outlast this.
    struct Backlog {
        std::mutex mutex;
        std::vector<Unsent> unsent;
    };

    void compose(const api::Alert& alert, bool raised);
    void attempt(const Unsent& unsent);

    const Monitor& m_monitor;
    const Roster& m_roster;
    const Notifier& m_notifier;
    const Channels& m_channels;
    Deliverer& m_deliverer;
    const Settings& m_settings;
    const Clock& m_clock;
    QString m_memo; // a file that holds m_raised, so that the outage's end is also sent after a restart
    std::optional<api::Alert> m_raised;
    Duration m_lastSeenDown{};
    std::shared_ptr<Backlog> m_backlog = std::make_shared<Backlog>();
};

} // namespace waypost
