#include "ui/models/StatsText.h"

#include <QLocale>

namespace waypost::ui {

std::vector<Graph::Bar> StatsText::bars(const api::Stats& stats, const QDateTime& now) {
    constexpr std::size_t hoursOfTheLongestDay = 25;
    const bool isHourly = stats.interval == api::Interval::Hour;
    const QLocale locale;
    std::vector<Graph::Bar> bars;
    bars.reserve(stats.series.size());
    for (const api::ClicksAt& period : stats.series) {
        const QDateTime start = QDateTime::fromString(period.start, Qt::ISODate);
        const QString hour = locale.toString(start.time(), tr("HH:mm"));
        Graph::Bar bar{locale.toString(start.date(), tr("ddd d MMM yyyy")),
                       locale.toString(start.date(), tr("d MMM"))};
        if (isHourly) bar.name = tr("%1, %2", "a date and a time").arg(bar.name, hour);
        if (isHourly && stats.series.size() <= hoursOfTheLongestDay)
            bar.tick = hour;
        else if (isHourly && start.time().hour() != 0)
            bar.tick.clear();
        if (start <= now || period.clicks > 0) bar.value = static_cast<double>(period.clicks);
        bars.push_back(bar);
    }
    return bars;
}

QString StatsText::source(const QString& name) {
    if (name == "(direct)") return tr("No referrer");
    if (name == "(unknown)") return tr("Unknown");
    return name == "(other)" ? tr("Others") : name;
}

QString StatsText::device(const QString& name) {
    const QMap<QString, QString> names{
        {"desktop", tr("Desktop")}, {"phone", tr("Phone")}, {"tablet", tr("Tablet")}, {"tv", tr("TV")}};
    return names.value(name, source(name));
}

QString StatsText::country(const QString& code) {
    const QLocale::Territory territory = QLocale::codeToTerritory(code);
    return territory == QLocale::AnyTerritory ? source(code) : QLocale::territoryToString(territory);
}

} // namespace waypost::ui
