#include "server/cluster/Roster.h"

namespace waypost {

Result<Roster::Nodes> Roster::read() {
    if (!m_isFleet) return {};
    const qint64 begunBefore = m_readsBegun;
    const std::scoped_lock reading(m_readMutex);
    if (m_readsBegun != begunBefore) return m_outcome;

    ++m_readsBegun;
    m_outcome = m_database.note(storage::nodes::all);
    if (m_outcome) {
        m_liveCount = std::max<int>(std::ranges::count(*m_outcome, true, &storage::nodes::Node::hasLease), 1);
        const std::scoped_lock lock(m_lastMutex);
        m_last = *m_outcome;
    }
    return m_outcome;
}

Roster::Nodes Roster::lastRead() const {
    const std::scoped_lock lock(m_lastMutex);
    return m_last;
}

} // namespace waypost
