#include "server/base/Metrics.h"

#include <QMap>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace waypost {
namespace {

constexpr int unitShift = 7; // buckets count in units of 128 ns
constexpr int bucketsPerDoubling = 8;

QString sampleLine(const MetricName& name, double value, const char* suffix = "",
                   const QString& extraLabel = {}) {
    QStringList labels{QString::fromLatin1(name.labels), extraLabel};
    labels.removeAll(QString());
    return QString::fromLatin1(name.family) + QLatin1String(suffix) +
           (labels.isEmpty() ? QString() : u'{' + labels.join(u',') + u'}') + u' ' +
           QString::number(value, 'g', 16) + u'\n';
}

// Prometheus gets every second doubling from 4 µs up: finer buckets would only bloat its storage.
QString histogramLines(const MetricName& name, const Histogram& histogram) {
    const Histogram::Counts counts = histogram.counts();
    const auto bucketLine = [&](const QString& bound, int end) {
        return sampleLine(name, std::accumulate(counts.begin(), counts.begin() + end, 0.0), "_bucket",
                          "le=\"" + bound + u'"');
    };
    const auto seconds = [](std::chrono::nanoseconds time) {
        return std::chrono::duration<double>(time).count();
    };
    QString lines;
    for (int end = 3 * bucketsPerDoubling; end < Histogram::bucketCount; end += 2 * bucketsPerDoubling)
        lines += bucketLine(QString::number(seconds(Histogram::lowerBound(end)), 'g', 12), end);
    return lines + bucketLine("+Inf", Histogram::bucketCount) +
           sampleLine(name, seconds(histogram.sum()), "_sum") +
           sampleLine(name, std::accumulate(counts.begin(), counts.end(), 0.0), "_count");
}

} // namespace

std::size_t threadStripe() {
    static std::atomic<std::size_t> threadsSeen = 0;
    thread_local const std::size_t stripe = threadsSeen++ % metricStripes;
    return stripe;
}

quint64 Counter::value() const {
    quint64 total = 0;
    for (const Stripe& stripe : m_stripes) total += stripe.value.load(std::memory_order_relaxed);
    return total;
}

void Histogram::record(std::chrono::nanoseconds duration) {
    const auto nanoseconds = static_cast<quint64>(std::max<qint64>(duration.count(), 0));
    const quint64 units = nanoseconds >> unitShift;
    const int shift = std::max(static_cast<int>(std::bit_width(units)) - 4, 0);
    const int bucket =
        std::min((shift * bucketsPerDoubling) + static_cast<int>(units >> shift), bucketCount - 1);
    m_stripes[threadStripe()][bucket].fetch_add(1, std::memory_order_relaxed);
    m_nanoseconds.add(nanoseconds);
}

std::chrono::nanoseconds Histogram::lowerBound(int bucket) {
    const int shift = std::max((bucket / bucketsPerDoubling) - 1, 0);
    return std::chrono::nanoseconds(qint64{bucket - (shift * bucketsPerDoubling)} << (shift + unitShift));
}

Histogram::Counts Histogram::counts() const {
    Counts counts{};
    for (const auto& stripe : m_stripes)
        for (int bucket = 0; bucket < bucketCount; ++bucket)
            counts[bucket] += stripe[bucket].load(std::memory_order_relaxed);
    return counts;
}

std::chrono::nanoseconds Histogram::sum() const {
    return std::chrono::nanoseconds(m_nanoseconds.value());
}

std::optional<double> Histogram::percentileMs(const Counts& counts, double fraction) {
    double rank = fraction * std::accumulate(counts.begin(), counts.end(), 0.0);
    for (int bucket = 0; bucket < bucketCount; ++bucket) {
        const auto count = static_cast<double>(counts[bucket]);
        if (count > 0 && rank <= count) {
            const std::chrono::duration<double, std::milli> low = lowerBound(bucket);
            const std::chrono::duration<double, std::milli> high = lowerBound(bucket + 1);
            return std::lerp(low.count(), high.count(), rank / count);
        }
        rank -= count;
    }
    return std::nullopt;
}

std::vector<Reading> Metrics::read() const {
    const std::scoped_lock lock(m_mutex);
    std::vector<Reading> readings;
    for (const Entry& entry : m_entries) {
        if (entry.counter)
            readings.push_back({entry.id, Reading::counter, static_cast<qint64>(entry.counter->value())});
        if (entry.gauge) readings.push_back({entry.id, Reading::gauge, entry.gauge->load()});
        if (!entry.histogram) continue;
        int bucket = 0;
        for (const quint64 count : entry.histogram->counts())
            readings.push_back({entry.id, bucket++, static_cast<qint64>(count)});
    }
    return readings;
}

QByteArray Metrics::prometheusText() const {
    const std::scoped_lock lock(m_mutex);
    QMap<QString, QString> families;
    for (const Entry& entry : m_entries) {
        const QLatin1String family(entry.name.family);
        QString& text = families[family];
        const auto add = [&](const QString& type, const QString& lines) {
            if (text.isEmpty())
                text =
                    QString("# HELP %1 %2\n# TYPE %1 %3\n").arg(family, QLatin1String(entry.name.help), type);
            text += lines;
        };
        if (entry.counter)
            add("counter", sampleLine(entry.name, static_cast<double>(entry.counter->value())));
        if (const qint64 level = entry.gauge ? entry.gauge->load() : unknownLevel; level != unknownLevel)
            add("gauge", sampleLine(entry.name, static_cast<double>(level) * entry.name.unit));
        if (entry.histogram) add("histogram", histogramLines(entry.name, *entry.histogram));
    }
    return families.values().join(QString()).toUtf8();
}

} // namespace waypost
