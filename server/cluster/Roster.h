#pragma once

#include "server/storage/Database.h"
#include "server/storage/NodeTable.h"

namespace waypost {

// The fleet's nodes, as the database has them. On SQLite there are none to read: this node is alone.
class Roster {
public:
    using Nodes = std::vector<storage::nodes::Node>;

    Roster(storage::Database& database, QString ownId, bool isFleet)
        : m_database(database), m_ownId(std::move(ownId)), m_isFleet(isFleet) {}

    [[nodiscard]] bool isFleet() const { return m_isFleet; }
    [[nodiscard]] const QString& ownId() const { return m_ownId; }

    // The id does not tell: while this process was silent, another may have taken it over.
    [[nodiscard]] bool isThisProcess(const storage::nodes::Node& node) const { return node.run == m_ownRun; }
    // Before the node serves.
    void setOwnRun(const QByteArray& run) { m_ownRun = run; }

    // From a read that begins after this call does. Concurrent callers share it.
    Result<Nodes> read();
    [[nodiscard]] Nodes lastRead() const;
    // Nodes that had a lease at the last read, and at least this one.
    [[nodiscard]] int liveCount() const { return m_liveCount; }

private:
    storage::Database& m_database;
    QString m_ownId;
    QByteArray m_ownRun;
    bool m_isFleet;

    std::mutex m_readMutex;
    std::atomic<qint64> m_readsBegun = 0;
    Result<Nodes> m_outcome;
    mutable std::mutex m_lastMutex;
    Nodes m_last;
    std::atomic<int> m_liveCount = 1;
};

} // namespace waypost
