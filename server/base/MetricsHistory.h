#pragma once

#include "server/base/Clock.h"
#include "server/base/Metrics.h"

#include <QHash>

namespace waypost {

// What happened in the second that began `at`: how much counters and buckets grew, and where gauges stood.
struct MetricsSample {
    Time at;
    std::vector<Reading> readings;
};

// Samples added up, over time or over nodes.
class MetricsTotals {
public:
    // In order of time.
    void add(const MetricsSample& sample);
    void add(const std::vector<Reading>& readings);

    [[nodiscard]] qint64 count(const MetricName& name) const { return m_counts.value(name.id()); }
    // These are unknown where there is no sample, or nothing to take a percentile of.
    [[nodiscard]] std::optional<double> perSecond(const MetricName& name) const;
    [[nodiscard]] std::optional<double> level(const MetricName& name) const;
    [[nodiscard]] std::optional<double> percentileMs(const MetricName& name, double fraction) const;
    // part / (part + rest)
    [[nodiscard]] std::optional<double> share(const MetricName& part, const MetricName& rest) const;

private:
    int m_seconds = 0;
    Time m_latest;
    QHash<QString, qint64> m_counts;
    QHash<QString, qint64> m_levels;
    QHash<QString, Histogram::Counts> m_histograms;
};

// A node's last hour, second by second, so that a console that attaches late still sees the past.
class MetricsHistory {
public:
    static constexpr std::chrono::seconds length{3600};

    MetricsHistory(const Metrics& metrics, const Clock& clock) : m_metrics(metrics), m_clock(clock) {}

    // Closes the second that has just ended. Returns the time until the next one ends.
    Duration sample();
    [[nodiscard]] std::vector<MetricsSample> since(Time start) const;

private:
    const Metrics& m_metrics;
    const Clock& m_clock;
    std::vector<Reading> m_previous;
    mutable std::mutex m_mutex;
    std::deque<MetricsSample> m_samples;
};

} // namespace waypost
