#include "server/base/MetricsHistory.h"

#include <algorithm>

namespace waypost {

using namespace std::chrono_literals;

void MetricsTotals::add(const MetricsSample& sample) {
    // Samples of one second come from different nodes: their gauges add up, and their time does not.
    if (m_seconds == 0 || sample.at != m_latest) {
        ++m_seconds;
        m_latest = sample.at;
        m_levels.clear();
    }
    add(sample.readings);
}

void MetricsTotals::add(const std::vector<Reading>& readings) {
    for (const Reading& reading : readings) {
        if (reading.value == unknownLevel) continue;
        if (reading.bucket == Reading::counter)
            m_counts[reading.id] += reading.value;
        else if (reading.bucket == Reading::gauge)
            m_levels[reading.id] += reading.value;
        else
            m_histograms[reading.id].at(reading.bucket) += reading.value;
    }
}

std::optional<double> MetricsTotals::perSecond(const MetricName& name) const {
    if (m_seconds == 0) return std::nullopt;
    return static_cast<double>(count(name)) / m_seconds;
}

std::optional<double> MetricsTotals::level(const MetricName& name) const {
    const auto found = m_levels.constFind(name.id());
    return found == m_levels.cend() ? std::nullopt : std::optional(static_cast<double>(*found));
}

std::optional<double> MetricsTotals::percentileMs(const MetricName& name, double fraction) const {
    const auto found = m_histograms.constFind(name.id());
    return found == m_histograms.cend() ? std::nullopt : Histogram::percentileMs(*found, fraction);
}

std::optional<double> MetricsTotals::share(const MetricName& part, const MetricName& rest) const {
    const qint64 all = count(part) + count(rest);
    return all == 0 ? std::nullopt
                    : std::optional(static_cast<double>(count(part)) / static_cast<double>(all));
}

Duration MetricsHistory::sample() {
    const Time now = m_clock.now();
    const Time secondBegan = std::chrono::floor<std::chrono::seconds>(now);
    const Duration untilNext = secondBegan + 1s - now + 1ms;

    MetricsSample sample{.at = secondBegan - 1s};
    const std::scoped_lock lock(m_mutex);
    if (!m_samples.empty() && m_samples.back().at == sample.at) return untilNext;

    std::vector<Reading> current = m_metrics.read();
    for (std::size_t i = 0; i < current.size(); ++i) {
        const Reading& reading = current[i];
        const qint64 before = i < m_previous.size() ? m_previous[i].value : 0;
        if (reading.bucket == Reading::gauge)
            sample.readings.push_back(reading);
        else if (reading.value != before)
            sample.readings.push_back({reading.id, reading.bucket, reading.value - before});
    }
    m_previous = std::move(current);
    sample.readings.shrink_to_fit();

    // The second test drops what a clock that stepped back has left in the future.
    std::erase_if(m_samples, [&](const MetricsSample& old) {
        return old.at < sample.at - length || old.at >= sample.at;
    });
    m_samples.push_back(std::move(sample));
    return untilNext;
}

std::vector<MetricsSample> MetricsHistory::since(Time start) const {
    const std::scoped_lock lock(m_mutex);
    return {std::ranges::lower_bound(m_samples, start, {}, &MetricsSample::at), m_samples.end()};
}

} // namespace waypost
