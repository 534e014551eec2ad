#pragma once

#include "server/domain/Resolution.h"

#include <boost/unordered/unordered_flat_map.hpp>

#include <deque>

namespace waypost {

// Dropping a cache entry after a change is not enough: a slow reader can put the old value back.
// So each changed key keeps the change's position as its floor, and a value is accepted only if it
// was read at or after it. Safety then rests on no TTL and no timing.
//
// Only recent floors are kept. The highest one forgotten becomes a floor for every key, which can
// refuse a good value, at the cost of a read, but never accepts a bad one. Keys are kept as hashes,
// and a collision errs the same way.
class Floors {
public:
    static constexpr std::size_t capacity = 4096;

    // Floors only rise, so changes may come twice and out of order. One of a new epoch raises them all.
    void raiseAll(Position position);
    void raise(quint64 keyHash, Position position);
    [[nodiscard]] qint64 epoch() const { return m_forAll.epoch; }
    [[nodiscard]] bool accepts(quint64 keyHash, Position stamp) const;

private:
    Position m_forAll;
    boost::unordered_flat_map<quint64, qint64> m_byKey;
    std::deque<std::pair<quint64, qint64>> m_oldestFirst;
};

} // namespace waypost
