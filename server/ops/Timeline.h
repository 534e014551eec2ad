#pragma once

#include "server/api/OpsTypes.h"
#include "server/base/MetricsHistory.h"

#include <functional>

namespace waypost {

// The samples of a span that ends now, added up for a report and cut into steps for its graphs.
class Timeline {
public:
    using Line = std::function<api::Figure(const MetricsTotals&)>;

    // Steps start on round times, so a graph's old points stay as they are while it moves.
    static Time startOf(Duration span, Time now);

    Timeline() = default;
    // `samples` are in order of time, from startOf() on.
    Timeline(const std::vector<MetricsSample>& samples, Duration span, Time now);

    [[nodiscard]] Time end() const { return m_end; }
    [[nodiscard]] const MetricsTotals& whole() const { return m_whole; }
    [[nodiscard]] const MetricsTotals& lastSeconds() const { return m_lastSeconds; }
    [[nodiscard]] api::Series series(const QMap<QString, Line>& lines) const;

    static Line rate(const MetricName& name);
    static Line level(const MetricName& name);
    static Line percentile(const MetricName& name, double fraction);
    static Line share(const MetricName& part, const MetricName& rest);

private:
    Time m_start;
    Time m_end;
    Duration m_step{};
    MetricsTotals m_whole;
    MetricsTotals m_lastSeconds;
    std::vector<MetricsTotals> m_steps;
};

api::Latency latencyOf(const MetricsTotals& totals, const MetricName& name);

} // namespace waypost
