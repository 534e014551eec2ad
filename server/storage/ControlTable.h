#pragma once

#include "server/base/Names.h"
#include "server/storage/Sql.h"

// Operators' standing orders, which every node keeps a copy of.
namespace waypost::storage::controls {

enum class Kind : std::uint8_t { CallerRule, ReplicaOut, NodeDrained, ChannelPaused, HostBlocked };

inline QStringList namesOf(Kind /*tag*/) {
    return {"caller_rule", "replica_out", "node_drained", "channel_paused", "host_blocked"};
}

struct Control {
    Kind kind{};
    QString target;
    QString value;
    std::optional<Time> expiresAt;
};

// Those that have not expired.
Result<std::vector<Control>> all(Sql& sql, Time now);
// Also clears away those that have.
Result<void> set(Sql& sql, const Control& control, Time now);
Result<void> remove(Sql& sql, Kind kind, const QString& target);

} // namespace waypost::storage::controls
