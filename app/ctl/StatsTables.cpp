#include "app/ctl/StatsTables.h"

#include "app/ctl/Cells.h"
#include "app/ctl/Table.h"

#include <numeric>

namespace waypost::ctl {
namespace {

constexpr int barWidth = 40;

QString dayOf(const api::ClicksAt& point) {
    return point.start.section(u'T', 0, 0);
}

void printGraph(Output& output, const api::Stats& stats) {
    const bool isHourly = stats.interval == api::Interval::Hour;
    const qint64 most = std::ranges::max(stats.series, {}, &api::ClicksAt::clicks).clicks;
    Table graph({nameOf(stats.interval).toUpper(), "CLICKS", {}});
    for (const api::ClicksAt& point : stats.series) {
        const QString hour = point.start.section(u'T', 1).left(5);
        graph.add({isHourly ? dayOf(point) + u' ' + hour : dayOf(point), countCell(point.clicks),
                   barCell(point.clicks, most, barWidth)});
    }
    graph.printAsSection(output);
}

void printSources(Output& output, const QString& heading, const std::vector<api::ClicksFrom>& sources) {
    constexpr std::size_t mostShown = 10;
    const auto clicksFrom = [&](std::size_t first) {
        return std::transform_reduce(sources.begin() + static_cast<std::ptrdiff_t>(first), sources.end(),
                                     qint64{0}, std::plus{}, std::mem_fn(&api::ClicksFrom::clicks));
    };
    const qint64 total = clicksFrom(0);
    if (total == 0) return;

    Table table({"CLICKS", "SHARE", heading});
    const auto add = [&](qint64 clicks, const QString& name) {
        table.add(
            {countCell(clicks), percentCell(static_cast<double>(clicks) / static_cast<double>(total)), name});
    };
    for (std::size_t rank = 0; rank < std::min(mostShown, sources.size()); ++rank)
        add(sources[rank].clicks, sources[rank].name);
    if (sources.size() > mostShown)
        add(clicksFrom(mostShown), QString("(%1 more)").arg(sources.size() - mostShown));
    table.printAsSection(output);
}

} // namespace

void printStats(Output& output, const api::Stats& stats) {
    Table summary;
    summary.add({"Clicks", countCell(stats.clicks)});
    if (!stats.series.empty())
        summary.add({"Days", dayOf(stats.series.front()) + " to " + dayOf(stats.series.back())});
    summary.add({"Time zone", stats.timeZone});
    summary.add({"Counted apart", QString("bots %1, previews %2, prefetches %3, HEAD %4")
                                      .arg(stats.apart.bots)
                                      .arg(stats.apart.previews)
                                      .arg(stats.apart.prefetches)
                                      .arg(stats.apart.heads)});
    summary.print(output);
    if (stats.clicks == 0 || stats.series.empty()) return;

    printGraph(output, stats);
    printSources(output, "REFERRER", stats.referrers);
    printSources(output, "BROWSER", stats.browsers);
    printSources(output, "SYSTEM", stats.systems);
    printSources(output, "DEVICE", stats.devices);
    printSources(output, "COUNTRY", stats.countries);
}

} // namespace waypost::ctl
