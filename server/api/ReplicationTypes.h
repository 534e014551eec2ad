#pragma once

#include "server/api/BackupTypes.h"
#include "server/api/OpsTypes.h"

namespace waypost::api {

struct PrimaryReport {
    QString engine;
    QString name; // HOST:PORT, or the file's path
    bool healthy = false;
    std::optional<QString> error;
    std::optional<qint64> position; // the change log's last number

    static void fields(auto& self, auto&& field) {
        field("engine", self.engine);
        field("name", self.name);
        field("healthy", self.healthy);
        field("error", self.error);
        field("position", self.position);
    }
};

enum class ReplicaState : std::uint8_t {
    InUse,
    Lagging, // fell more than 5 s behind, and has not caught up
    TakenOut,
    Down,
    Unmeasured, // not used until its lag is known
};

inline QStringList namesOf(ReplicaState /*tag*/) {
    return {"in_use", "lagging", "taken_out", "down", "unmeasured"};
}

// The log reaches a replica in three stages: written, flushed to its disk, and replayed. Only what is
// replayed can be read, so that is its lag. The first stage is null without pg_read_all_stats.
struct ReplicaReport {
    QString name;
    ReplicaState state{};
    bool inUse = false;
    std::optional<qint64> lagMs;
    std::optional<qint64> lagBytes;
    std::optional<qint64> writeLagMs;
    std::optional<qint64> writeLagBytes;
    std::optional<qint64> flushLagMs;
    std::optional<qint64> flushLagBytes;
    std::optional<QString> error;

    static void fields(auto& self, auto&& field) {
        field("name", self.name);
        field("state", self.state);
        field("in_use", self.inUse);
        field("lag_ms", self.lagMs);
        field("lag_bytes", self.lagBytes);
        field("write_lag_ms", self.writeLagMs);
        field("write_lag_bytes", self.writeLagBytes);
        field("flush_lag_ms", self.flushLagMs);
        field("flush_lag_bytes", self.flushLagBytes);
        field("error", self.error);
    }
};

struct NodeReport {
    QString id;
    bool answering = false; // the node that made this report
    std::optional<QString> version;
    std::optional<NodeState> state; // null while it is silent
    bool drained = false;           // by an operator
    bool hasLease = false;
    std::optional<qint64> behind; // changes that it has yet to read
    Time lastSeenAt;
    std::optional<Time> servesUntil; // from its cache, if it stays silent; it is dropped then

    static void fields(auto& self, auto&& field) {
        field("id", self.id);
        field("answering", self.answering);
        field("version", self.version);
        field("state", self.state);
        field("drained", self.drained);
        field("has_lease", self.hasLease);
        field("behind", self.behind);
        field("last_seen_at", self.lastSeenAt);
        field("serves_until", self.servesUntil);
    }
};

struct ReplicationReport {
    Scope scope;
    Time now;
    PrimaryReport primary;
    std::vector<ReplicaReport> replicas; // as the answering node sees them
    std::vector<NodeReport> nodes;
    std::optional<Backend> redis;
    std::optional<BackupStatus> backup; // null on PostgreSQL, which has tools of its own
    qint64 spanMs = 0;
    qint64 confirmed = 0; // changes in the span
    qint64 unconfirmed = 0;
    Latency confirmation;
    // Lines: confirm_p50_ms, confirm_p99_ms, and for each replica "lag_ms NAME" and "lag_bytes NAME".
    Series series;

    static void fields(auto& self, auto&& field) {
        field("scope", self.scope);
        field("now", self.now);
        field("primary", self.primary);
        field("replicas", self.replicas);
        field("nodes", self.nodes);
        field("redis", self.redis);
        field("backup", self.backup);
        field("span_ms", self.spanMs);
        field("confirmed", self.confirmed);
        field("unconfirmed", self.unconfirmed);
        field("confirmation", self.confirmation);
        field("series", self.series);
    }
};

struct EditReplica {
    std::optional<bool> takenOut;

    static void fields(auto& self, auto&& field) { field("taken_out", self.takenOut); }
};

struct EditNode {
    std::optional<bool> drained;

    static void fields(auto& self, auto&& field) { field("drained", self.drained); }
};

} // namespace waypost::api
