#pragma once

#include "server/base/Time.h"

#include <QMap>

#include <boost/unordered/unordered_flat_map.hpp>

#include <deque>
#include <mutex>

namespace waypost {

struct LinkClicks {
    std::string name; // LinkName::text()
    qint64 clicks = 0;
};
using ClicksByLink = boost::unordered_flat_map<qint64, LinkClicks>;

// The most clicked links of the last hour, from memory alone.
//
// Only the busiest links of each second are kept, which bounds memory whatever the traffic.
// So a count is exact unless the link fell below that at times, and is then too low.
class TopLinks {
public:
    static constexpr std::chrono::seconds period{1};
    static constexpr std::size_t keptPerPeriod = 25;

    void add(const ClicksByLink& clicks, Time now);
    // The busiest links' clicks, by name.
    [[nodiscard]] QMap<QString, qint64> between(Time start, Time end) const;

private:
    struct Period {
        Time start;
        ClicksByLink links;
    };

    mutable std::mutex m_mutex;
    std::deque<Period> m_periods;
};

} // namespace waypost
