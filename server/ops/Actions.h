#pragma once

#include "server/cluster/Announcer.h"
#include "server/storage/ControlTable.h"

namespace waypost {

// What an operator does from the panels. Each action travels through the change log, so it reaches
// every node, and is confirmed as an edit is.
struct Actions {
    using Answer = Result<api::Confirmation>;

    Announcer& announcer;
    Roster& roster;
    storage::Database& database;
    const storage::Replicas& replicas;
    const Tracer& tracer;
    Limiter& limiter;
    const Clock& clock;
    Logger& log;

    [[nodiscard]] api::Trace trace(const Code& code) const;
    [[nodiscard]] Answer evict(const Code& code) const;
    [[nodiscard]] Answer flush(const api::Flush& request) const;

    [[nodiscard]] Answer resetBucket(const api::ResetBucket& request) const;
    [[nodiscard]] Answer setRule(const api::SetCallerRule& request) const;
    [[nodiscard]] Answer removeRule(const QString& key) const;

    [[nodiscard]] Answer takeReplicaOut(const QString& name, bool out) const;
    [[nodiscard]] Answer drainNode(const QString& id, bool drained) const;
    [[nodiscard]] Result<api::Empty> forgetNode(const QString& id) const;

private:
    [[nodiscard]] Result<void> requireNode(const QString& id) const;
    [[nodiscard]] Answer order(const storage::controls::Control& control, bool inForce) const;
};

} // namespace waypost
