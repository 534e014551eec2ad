#pragma once

#include "server/accounts/Authenticator.h"
#include "server/cache/Tracer.h"
#include "server/limiter/Limiter.h"
#include "server/links/Site.h"
#include "server/outbox/Channels.h"
#include "server/storage/ChangeLog.h"

namespace waypost {

// Brings this node's memory in line with changes. A writer calls it after its commit and the follower
// as it reads the log, so a change may come twice, and out of order. That is harmless.
class ChangeApplier {
public:
    struct Targets {
        const QString& nodeId;
        LocalCache& cache;
        Authenticator& authenticator;
        Limiter& limiter;
        storage::Replicas& replicas;
        std::atomic<bool>& drained;
        Channels& channels;
        Site& site;
    };

    ChangeApplier(const Targets& targets, const Tracer& tracer, storage::Database& database,
                  const Clock& clock)
        : m_targets(targets), m_tracer(tracer), m_database(database), m_clock(clock) {}

    // These fail only if the operators' orders had to be read again, and could not be.
    Result<void> apply(std::span<const storage::changes::Change> changes);
    // Trusts nothing from before `position`.
    Result<void> startAfresh(Position position);

    // An api::Trace with this node's step, for the latest trace that was asked for.
    [[nodiscard]] QByteArray lastTrace() const;

private:
    Result<void> loadControls();
    void trace(const LinkName& name);

    Targets m_targets;
    const Tracer& m_tracer;
    storage::Database& m_database;
    const Clock& m_clock;

    std::mutex m_controlsMutex;
    mutable std::mutex m_traceMutex;
    QByteArray m_lastTrace;
};

} // namespace waypost
