#include "server/ops/Timeline.h"

namespace waypost {
namespace {

using namespace std::chrono_literals;

Duration stepFor(Duration span) {
    constexpr int mostPoints = 300;
    return std::chrono::ceil<std::chrono::seconds>(span / mostPoints);
}

} // namespace

Time Timeline::startOf(Duration span, Time now) {
    const Time earliest = now - span;
    return earliest - earliest.time_since_epoch() % stepFor(span);
}

Timeline::Timeline(const std::vector<MetricsSample>& samples, Duration span, Time now)
    : m_start(startOf(span, now)), m_end(now), m_step(stepFor(span)) {
    const Time end = std::chrono::floor<std::chrono::seconds>(now);
    // A newest second that is not sampled yet would look like a gap.
    const Time last = !samples.empty() && samples.back().at == end - 2s ? end - 2s : end - 1s;
    m_steps.resize(last < m_start ? 0 : ((last - m_start) / m_step) + 1);
    for (const MetricsSample& sample : samples) {
        if (sample.at < m_start || sample.at > last) continue;
        m_whole.add(sample);
        m_steps[(sample.at - m_start) / m_step].add(sample);
        if (sample.at > last - 5s) m_lastSeconds.add(sample);
    }
}

api::Series Timeline::series(const QMap<QString, Line>& lines) const {
    api::Series series{m_start, m_step.count()};
    for (const auto& [name, line] : lines.asKeyValueRange())
        std::ranges::transform(m_steps, std::back_inserter(series.lines[name]), line);
    return series;
}

Timeline::Line Timeline::rate(const MetricName& name) {
    return [name](const MetricsTotals& totals) { return totals.perSecond(name); };
}

Timeline::Line Timeline::level(const MetricName& name) {
    return [name](const MetricsTotals& totals) { return totals.level(name); };
}

Timeline::Line Timeline::percentile(const MetricName& name, double fraction) {
    return [name, fraction](const MetricsTotals& totals) { return totals.percentileMs(name, fraction); };
}

Timeline::Line Timeline::share(const MetricName& part, const MetricName& rest) {
    return [part, rest](const MetricsTotals& totals) { return totals.share(part, rest); };
}

api::Latency latencyOf(const MetricsTotals& totals, const MetricName& name) {
    return {totals.percentileMs(name, 0.5), totals.percentileMs(name, 0.9), totals.percentileMs(name, 0.99)};
}

} // namespace waypost
