#include "server/api/StatsTypes.h"

#include "server/base/Csv.h"

namespace waypost::api {

QByteArray Stats::toCsv() const {
    QByteArray csv = csvLine({"kind", "name", "count"});
    const auto add = [&](const QString& kind, const QString& name, qint64 count) {
        csv += csvLine({kind, name, QString::number(count)});
    };
    const auto addAll = [&](const QString& kind, const std::vector<ClicksFrom>& sources) {
        for (const ClicksFrom& source : sources) add(kind, source.name, source.clicks);
    };
    for (const ClicksAt& point : series) add(nameOf(interval), point.start, point.clicks);
    addAll("referrer", referrers);
    addAll("browser", browsers);
    addAll("system", systems);
    addAll("device", devices);
    addAll("country", countries);
    CountedApart::fields(apart,
                         [&](const char* name, qint64 count) { add("apart", QLatin1String(name), count); });
    return csv;
}

} // namespace waypost::api
