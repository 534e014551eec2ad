#include "server/accounts/KeyUses.h"

#include "server/storage/AccountTable.h"

namespace waypost {

void KeyUses::note(qint64 keyId, Time now) {
    const std::scoped_lock lock(m_mutex);
    m_uses[keyId].last = now;
}

std::optional<Time> KeyUses::lastUse(qint64 keyId) const {
    const std::scoped_lock lock(m_mutex);
    return m_uses.contains(keyId) ? std::optional(m_uses[keyId].last) : std::nullopt;
}

void KeyUses::save(Time now) {
    std::unique_lock lock(m_mutex);
    QMap<qint64, Time> due;
    for (const auto& [id, use] : std::as_const(m_uses).asKeyValueRange())
        if (use.last > use.saved && now - use.saved >= std::chrono::minutes(1)) due.insert(id, use.last);
    lock.unlock();

    const auto write = [&](storage::Sql& sql) -> Result<void> {
        for (const auto& [id, at] : due.asKeyValueRange())
            WAYPOST_CHECK(storage::accounts::noteKeyUse(sql, id, at));
        return {};
    };
    if (due.isEmpty() || !m_database.write(write)) return;
    lock.lock();
    for (const auto& [id, at] : due.asKeyValueRange()) m_uses[id].saved = at;
}

} // namespace waypost
