#include "server/analytics/ClickSums.h"

#include <algorithm>

namespace waypost {
namespace {

using storage::clicks::Batch;

constexpr std::size_t mostTraits = 20'000;
constexpr std::size_t mostCounters = 2'000'000; // of totals, and of details
constexpr std::size_t linksPerBatch = 2000;

Time hourOf(qint64 quarter) {
    return Time(std::chrono::floor<std::chrono::hours>(Tally::Quarters(quarter)));
}

} // namespace

quint32 ClickSums::intern(Traits traits) {
    // Devices and kinds of visit are few. Anyone can make up the rest.
    if (m_traits.size() >= mostTraits && !m_numbers.contains(traits))
        for (std::string& key : traits)
            if (key[0] != Tally::apart && key[0] != Tally::device) key = key[0] + std::string(Tally::rest);
    const auto [known, isNew] = m_numbers.try_emplace(traits, static_cast<quint32>(m_traits.size()));
    if (isNew) m_traits.push_back(std::move(traits));
    return known->second;
}

bool ClickSums::add(qint64 linkId, Time at, quint32 traits, bool addsToTotal) {
    if (addsToTotal) {
        if (m_totals.size() >= mostCounters && !m_totals.contains(linkId)) return false;
        ++m_totals[linkId];
    }
    const Detail detail{linkId, std::chrono::floor<Tally::Quarters>(at.time_since_epoch()).count(), traits};
    if (m_details.size() < mostCounters || m_details.contains(detail)) ++m_details[detail];
    return true;
}

void ClickSums::addTo(Tally& tally, qint64 quarter, quint32 traits, qint64 count) const {
    const Traits& keys = m_traits[traits];
    for (const std::string& key : keys) tally.add(key, count);
    if (keys.empty() || keys[0][0] != Tally::apart)
        tally.add(Tally::quarter + std::to_string(quarter), count);
}

std::vector<Batch> ClickSums::batches() const {
    std::vector<std::pair<qint64, qint64>> totals(m_totals.begin(), m_totals.end());
    std::ranges::sort(totals);
    std::vector<std::pair<Detail, qint64>> details(m_details.begin(), m_details.end());
    std::ranges::sort(details);

    std::vector<Batch> batches;
    const auto batchFor = [&](std::size_t place) -> Batch& {
        batches.resize(std::max(batches.size(), (place / linksPerBatch) + 1));
        return batches[place / linksPerBatch];
    };
    for (std::size_t place = 0; place < totals.size(); ++place)
        batchFor(place).counts.push_back(totals[place]);

    boost::unordered_flat_map<std::pair<qint64, quint32>, qint64> ofAll; // by quarter and traits
    std::size_t tallyCount = 0;
    std::pair<qint64, Time> current;
    Tally* tally = nullptr;
    for (const auto& [detail, count] : details) {
        const auto& [linkId, quarter, traits] = detail;
        if (const std::pair row(linkId, hourOf(quarter)); tally == nullptr || row != current) {
            current = row;
            tally = &batchFor(tallyCount++).tallies[row.second].emplace_back(linkId, Tally()).second;
        }
        addTo(*tally, quarter, traits, count);
        ofAll[{quarter, traits}] += count;
    }

    std::map<Time, Tally> hours;
    for (const auto& [key, count] : ofAll) addTo(hours[hourOf(key.first)], key.first, key.second, count);
    for (auto& [hour, all] : hours)
        batches.back().tallies[hour].emplace_back(storage::clicks::allLinks, std::move(all));
    return batches;
}

} // namespace waypost
