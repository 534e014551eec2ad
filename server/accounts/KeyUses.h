#pragma once

#include "server/storage/Database.h"

namespace waypost {

// When each key was last used. That is kept to the minute, so a busy key costs one write a minute.
class KeyUses {
public:
    explicit KeyUses(storage::Database& database) : m_database(database) {}

    void note(qint64 keyId, Time now);
    // What this node has seen, saved or not.
    [[nodiscard]] std::optional<Time> lastUse(qint64 keyId) const;
    // What is new, of each key that was last saved a minute before `now`. It waits, and is for one thread.
    void save(Time now);

private:
    struct Use {
        Time last;
        Time saved;
    };

    storage::Database& m_database;
    mutable std::mutex m_mutex;
    QHash<qint64, Use> m_uses;
};

} // namespace waypost
