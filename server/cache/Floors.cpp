#include "server/cache/Floors.h"

namespace waypost {

void Floors::raiseAll(Position position) {
    if (position.epoch > m_forAll.epoch) {
        m_byKey.clear();
        m_oldestFirst.clear();
    }
    m_forAll = std::max(m_forAll, position);
}

void Floors::raise(quint64 keyHash, Position position) {
    if (position.epoch != m_forAll.epoch) {
        raiseAll(position);
        return;
    }
    qint64& floor = m_byKey[keyHash];
    if (floor >= position.number) return;
    floor = position.number;
    m_oldestFirst.emplace_back(keyHash, floor);
    if (m_oldestFirst.size() <= capacity) return;

    const auto [oldestKey, oldestFloor] = m_oldestFirst.front();
    m_oldestFirst.pop_front();
    if (m_byKey[oldestKey] != oldestFloor) return; // raised again since
    m_byKey.erase(oldestKey);
    m_forAll.number = std::max(m_forAll.number, oldestFloor);
}

bool Floors::accepts(quint64 keyHash, Position stamp) const {
    if (stamp.epoch != m_forAll.epoch || stamp.number < m_forAll.number) return false;
    const auto floor = m_byKey.find(keyHash);
    return floor == m_byKey.end() || stamp.number >= floor->second;
}

} // namespace waypost
