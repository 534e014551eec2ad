#include "server/analytics/TopLinks.h"

#include "server/base/MetricsHistory.h"

#include <algorithm>

namespace waypost {
namespace {

void addTo(ClicksByLink& totals, const ClicksByLink& more) {
    for (const auto& [id, link] : more) {
        const auto [total, isNew] = totals.try_emplace(id, link);
        if (!isNew) total->second.clicks += link.clicks;
    }
}

// Busiest first; among equals, the newer link.
std::vector<const ClicksByLink::value_type*> busiest(const ClicksByLink& links, std::size_t count) {
    std::vector<const ClicksByLink::value_type*> ranked;
    ranked.reserve(links.size());
    for (const auto& link : links) ranked.push_back(&link);
    count = std::min(count, ranked.size());
    std::ranges::partial_sort(ranked, ranked.begin() + static_cast<std::ptrdiff_t>(count), std::greater{},
                              [](const auto* link) { return std::pair(link->second.clicks, link->first); });
    ranked.resize(count);
    return ranked;
}

ClicksByLink trimmed(const ClicksByLink& links) {
    ClicksByLink kept;
    for (const auto* link : busiest(links, TopLinks::keptPerPeriod)) kept.insert(*link);
    return kept;
}

} // namespace

void TopLinks::add(const ClicksByLink& clicks, Time now) {
    const Time start = now - now.time_since_epoch() % period;
    const ClicksByLink leaders = trimmed(clicks);
    const std::scoped_lock lock(m_mutex);
    if (m_periods.empty() || m_periods.back().start != start) {
        if (!m_periods.empty()) m_periods.back().links = trimmed(m_periods.back().links);
        std::erase_if(m_periods, [&](const Period& old) {
            return old.start < start - MetricsHistory::length || old.start > start;
        });
        m_periods.push_back({start, {}});
    }
    addTo(m_periods.back().links, leaders);
}

QMap<QString, qint64> TopLinks::between(Time start, Time end) const {
    ClicksByLink totals;
    {
        const std::scoped_lock lock(m_mutex);
        for (const Period& candidate : m_periods)
            if (candidate.start >= start && candidate.start < end) addTo(totals, candidate.links);
    }
    QMap<QString, qint64> top;
    for (const auto* link : busiest(totals, keptPerPeriod))
        top.insert(QString::fromStdString(link->second.name), link->second.clicks);
    return top;
}

} // namespace waypost
