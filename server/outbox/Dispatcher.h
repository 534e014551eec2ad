#pragma once

#include "server/base/Ticker.h"
#include "server/outbox/Deliverer.h"
#include "server/storage/Database.h"

#include <QDeadlineTimer>

namespace waypost {

// This node's worker on the outbox. Each turn is one commit, which records the attempts that have ended
// and claims as many rows as can start at once. So no claim waits in a queue while its lease runs.
//
// Each channel has a window of its own, which widens with each success and halves with each failure.
// A slow or dead destination thus ties up two connections, and holds up no other.
class Dispatcher {
public:
    // Told, on the dispatcher's thread, of a webhook that has answered 410.
    using OnGone = std::function<void(qint64 webhookId)>;

    Dispatcher(storage::Database& database, const Channels& channels, Deliverer& deliverer,
               const Settings& settings, QString nodeId, Logger& log);
    ~Dispatcher();
    Q_DISABLE_COPY_MOVE(Dispatcher)

    void start(OnGone onGone);
    // Gives the attempts under way a few seconds, records how they ended, and stops the deliverer.
    void stop();
    // After a commit that made rows due. Other nodes find them by polling.
    void wake();

private:
    struct Lane {
        int window = 2;
        int inFlight = 0;
        QDeadlineTimer restsUntil{0};
    };
    struct Ended {
        storage::outbox::Claim claim;
        DeliveryOutcome outcome;
    };

    Duration turn();
    void collectEnded();
    // How many rows to claim from each channel. It lowers `wait` to when the next one is due.
    QMap<QString, int> plan(const Channels::Snapshot& channels, Duration& wait);
    Result<std::vector<storage::outbox::Claim>> commit(const QMap<QString, int>& wanted);
    void launch(const storage::outbox::Claim& claim, const Channels::Snapshot& channels);

    storage::Database& m_database;
    const Channels& m_channels;
    Deliverer& m_deliverer;
    const Settings& m_settings;
    QString m_nodeId;
    Logger& m_log;
    OnGone m_onGone;

    QMap<QString, Lane> m_lanes;
    int m_inFlight = 0;
    std::vector<storage::outbox::Settlement> m_unrecorded; // kept through an outage
    QSet<QString> m_gone;

    std::mutex m_mutex;
    std::condition_variable m_endedOne;
    std::vector<Ended> m_ended;
    bool m_running = false;
    std::atomic<bool> m_woken = false;
    std::optional<Ticker> m_thread;
};

} // namespace waypost
