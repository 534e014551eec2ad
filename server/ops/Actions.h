#pragma once

#include "server/ops/Orders.h"

namespace waypost {

// What an operator does from the panels. Each action travels through the change log, so it reaches
// every node, and is confirmed as an edit is.
struct Actions {
    using Answer = Result<api::Confirmation>;

    Announcer& announcer;
    const Orders& orders;
    Roster& roster;
    storage::Database& database;
    const storage::Replicas& replicas;
    const Tracer& tracer;
    Limiter& limiter;
    const Clock& clock;
    Logger& log;

    [[nodiscard]] api::Trace trace(const LinkName& name) const;
    [[nodiscard]] Answer evict(const Account& actor, const LinkName& name) const;
    [[nodiscard]] Answer flush(const Account& actor, const api::Flush& request) const;

    [[nodiscard]] Answer resetBucket(const Account& actor, const api::ResetBucket& request) const;
    [[nodiscard]] Answer setRule(const Account& actor, const api::SetCallerRule& request) const;
    [[nodiscard]] Answer removeRule(const Account& actor, const QString& key) const;

    [[nodiscard]] Answer takeReplicaOut(const Account& actor, const QString& name, bool out) const;
    [[nodiscard]] Answer drainNode(const Account& actor, const QString& id, bool drained) const;
    [[nodiscard]] Result<api::Empty> forgetNode(const Account& actor, const QString& id) const;

private:
    [[nodiscard]] Result<void> requireNode(const QString& id) const;
};

} // namespace waypost
