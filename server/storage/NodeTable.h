#pragma once

#include "server/domain/Resolution.h"
#include "server/storage/Sql.h"

// The nodes that may be serving from their caches, and how far each has read the change log.
namespace waypost::storage::nodes {

// How long a node's record counts as its lease.
inline constexpr Duration leaseTime = std::chrono::seconds(5);

struct Identity {
    QString id;
    QByteArray folder; // whoever holds the lock on this data folder knows that its last user is dead
    QByteArray run;
};

struct Node {
    QString id;
    Position position;
    Time seenAt;
    Time servesUntil;
    bool hasLease = false;
    QByteArray trace; // its answer to the latest trace
    QByteArray run;
};

// False if another process has a lease under this id.
Result<bool> enrol(Sql& sql, const Identity& node);
// Renews the lease. False if the node has been dropped, forgotten or replaced.
Result<bool> record(Sql& sql, const Identity& node, Position position, Duration servesFor,
                    const QByteArray& trace);
Result<void> signOff(Sql& sql, const Identity& node);

Result<std::vector<Node>> all(Sql& sql);
// Those whose time to serve is over.
Result<void> dropExpired(Sql& sql);
// Only one without a lease. Says whether there was one.
Result<bool> forget(Sql& sql, const QString& id);

} // namespace waypost::storage::nodes
