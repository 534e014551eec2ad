#pragma once

#include "server/storage/ClickTable.h"

#include <boost/unordered/unordered_flat_map.hpp>

namespace waypost {

// The visits that wait to be saved, within bounds on memory.
class ClickSums {
public:
    // The keys of a Tally that a visit counts under, but for its time.
    using Traits = std::vector<std::string>;

    // A number for add().
    quint32 intern(Traits traits);
    // Past the bounds, a visit first loses its detail, and at last is refused.
    [[nodiscard]] bool add(qint64 linkId, Time at, quint32 traits, bool addsToTotal);
    // In pieces, so that other writes get their turn in between.
    [[nodiscard]] std::vector<storage::clicks::Batch> batches() const;

private:
    using Detail = std::tuple<qint64, qint64, quint32>; // link id, quarter, traits

    void addTo(Tally& tally, qint64 quarter, quint32 traits, qint64 count) const;

    boost::unordered_flat_map<Traits, quint32> m_numbers;
    std::vector<Traits> m_traits;
    boost::unordered_flat_map<qint64, qint64> m_totals;
    boost::unordered_flat_map<Detail, qint64> m_details;
};

} // namespace waypost
