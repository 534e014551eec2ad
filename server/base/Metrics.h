#pragma once

#include "server/base/MetricNames.h"

#include <QByteArray>
#include <QString>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <deque>
#include <mutex>
#include <optional>
#include <vector>

namespace waypost {

// Threads write to stripes of their own, so that cores serving redirects share no cache line.
inline constexpr std::size_t metricStripes = 8;
std::size_t threadStripe();

class Counter {
public:
    void add(quint64 amount = 1) {
        m_stripes[threadStripe()].value.fetch_add(amount, std::memory_order_relaxed);
    }
    [[nodiscard]] quint64 value() const;

private:
    struct alignas(64) Stripe {
        std::atomic<quint64> value = 0;
    };
    std::array<Stripe, metricStripes> m_stripes;
};

using Gauge = std::atomic<qint64>;
// A gauge at this level is left out of graphs and of /metrics.
inline constexpr qint64 unknownLevel = std::numeric_limits<qint64>::min();

// Counts durations in eight buckets for each doubling, from 128 ns to a minute, so a percentile
// is off by an eighth at most.
class Histogram {
public:
    static constexpr int bucketCount = 216;
    using Counts = std::array<quint64, bucketCount>;

    void record(std::chrono::nanoseconds duration);
    [[nodiscard]] Counts counts() const;
    [[nodiscard]] std::chrono::nanoseconds sum() const;

    static std::chrono::nanoseconds lowerBound(int bucket);
    // Unknown when nothing was counted.
    static std::optional<double> percentileMs(const Counts& counts, double fraction);

private:
    std::array<std::array<std::atomic<quint64>, bucketCount>, metricStripes> m_stripes{};
    Counter m_nanoseconds;
};

// One number of one metric: a counter's total, a gauge's level, or one bucket of a histogram.
struct Reading {
    static constexpr int counter = -1;
    static constexpr int gauge = -2;

    QString id;
    int bucket = counter;
    qint64 value = 0;
};

// Owns every metric of a node. The console's graphs and /metrics both read from here.
class Metrics {
public:
    // Asking twice for one name gives the same metric.
    Counter& counter(const MetricName& name) { return obtain(&Entry::counter, name); }
    Gauge& gauge(const MetricName& name) { return obtain(&Entry::gauge, name); }
    Histogram& histogram(const MetricName& name) { return obtain(&Entry::histogram, name); }

    // Always in the same order; a new metric's readings come last.
    [[nodiscard]] std::vector<Reading> read() const;
    [[nodiscard]] QByteArray prometheusText() const;

private:
    struct Entry {
        MetricName name;
        QString id;
        std::unique_ptr<Counter> counter;
        std::unique_ptr<Gauge> gauge;
        std::unique_ptr<Histogram> histogram;
    };
    template <class Metric> Metric& obtain(std::unique_ptr<Metric> Entry::* slot, const MetricName& name) {
        const std::scoped_lock lock(m_mutex);
        const auto known = std::ranges::find(m_entries, name.id(), &Entry::id);
        Entry& entry = known != m_entries.end() ? *known : m_entries.emplace_back(Entry{name, name.id()});
        if (!(entry.*slot)) entry.*slot = std::make_unique<Metric>();
        return *(entry.*slot);
    }

    mutable std::mutex m_mutex;
    std::deque<Entry> m_entries;
};

} // namespace waypost
