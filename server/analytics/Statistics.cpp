#include "server/analytics/Statistics.h"

#include "server/base/Bytes.h"
#include "server/base/Zones.h"
#include "server/storage/ClickTable.h"
#include "server/storage/TagTable.h"

#include <boost/unordered/unordered_flat_map.hpp>

namespace waypost {
namespace {

using namespace storage;

tl::unexpected<Error> refuse(const QString& field, const QString& detail) {
    return fail(ErrorKind::Invalid, "invalid_parameter", detail, field);
}

Result<QDate> parseDay(const QString& field, const QString& text, QDate usual) {
    if (text.isEmpty()) return usual;
    const QDate day = QDate::fromString(text, u"yyyy-MM-dd");
    if (day.year() >= 1971 && day.year() < 3000) return day;
    return refuse(field, u'"' + field + "\" must be a date like 2031-01-01.");
}

// Where each hour or day of the series starts, and then where the last ends.
Result<std::vector<Time>> edgesOf(const api::StatsQuery& query, const QTimeZone& zone, Time now) {
    const bool isHourly = query.interval == api::Interval::Hour;
    WAYPOST_TRY(const QDate last, parseDay("to", query.to, toDateTime(now).toTimeZone(zone).date()));
    WAYPOST_TRY(const QDate first, parseDay("from", query.from, last.addDays(isHourly ? -1 : -29)));
    const qint64 mostDays = isHourly ? 93 : 3660;
    if (first > last) return refuse("from", R"("from" is after "to".)");
    if (first.daysTo(last) >= mostDays)
        return refuse("from", QString("By the %1, statistics cover at most %2 days at a time.")
                                  .arg(nameOf(query.interval))
                                  .arg(mostDays));

    std::vector<Time> edges{toTime(first.startOfDay(zone))};
    for (QDate day = first; day <= last; day = day.addDays(1)) {
        const QDateTime next = day.addDays(1).startOfDay(zone);
        if (!next.isValid()) continue; // a day that the zone skipped
        const Time end = toTime(next);
        while (isHourly && edges.back() + std::chrono::hours(1) < end)
            edges.push_back(edges.back() + std::chrono::hours(1));
        edges.push_back(end);
    }
    return edges;
}

class Summary {
public:
    explicit Summary(std::vector<Time> edges) : m_edges(std::move(edges)), m_series(m_edges.size() - 1) {}

    // A day's tally starts at midnight UTC.
    [[nodiscard]] Time from() const { return std::chrono::floor<std::chrono::days>(m_edges.front()); }
    [[nodiscard]] Time to() const { return m_edges.back(); }

    // A tally knows when its clicks came, but not which came from where. So at the ends of the series,
    // its sources count whole if any of its clicks does.
    void add(Time start, std::string_view tally) {
        qint64 clicks = 0;
        bool isInside = false;
        Tally::forEachIn(tally, [&](std::string_view key, qint64 count) {
            if (key[0] != Tally::quarter) return;
            clicks += count;
            const auto next =
                std::ranges::upper_bound(m_edges, Time(Tally::Quarters(Tally::numberIn(key.substr(1)))));
            if (next == m_edges.begin() || next == m_edges.end()) return;
            m_series[next - m_edges.begin() - 1] += count;
            isInside = true;
        });
        if (clicks > 0 ? !isInside : start < m_edges.front()) return;
        m_clicksWithSources += clicks;
        Tally::forEachIn(tally, [&](std::string_view key, qint64 count) {
            if (key[0] != Tally::quarter) addSource(std::string(key), count);
        });
    }

    [[nodiscard]] api::Stats present(const QTimeZone& zone) const {
        api::Stats stats{.referrers = ranking(Tally::referrer, "(direct)"),
                         .browsers = ranking(Tally::browser),
                         .systems = ranking(Tally::system),
                         .devices = ranking(Tally::device),
                         .countries = ranking(Tally::country)};
        for (std::size_t i = 0; i < m_series.size(); ++i) {
            const QDateTime start = toDateTime(m_edges[i]);
            stats.series.push_back(
                {start.toOffsetFromUtc(zone.offsetFromUtc(start)).toString(Qt::ISODate), m_series[i]});
            stats.clicks += m_series[i];
        }
        api::CountedApart::fields(stats.apart, [this](const char* name, qint64& count) {
            const auto found = m_sources.find(Tally::apart + std::string(name));
            if (found != m_sources.end()) count = found->second;
        });
        return stats;
    }

private:
    void addSource(std::string key, qint64 count) {
        constexpr std::size_t mostSources = 100'000;
        if (m_sources.size() >= mostSources && key[0] == Tally::referrer && !m_sources.contains(key))
            key = key[0] + std::string(Tally::rest);
        m_sources[key] += count;
    }

    [[nodiscard]] std::vector<api::ClicksFrom> ranking(char dimension,
                                                       const QString& leftOver = "(unknown)") const {
        std::vector<std::pair<qint64, std::string_view>> named; // negative counts, to sort by
        qint64 unnamed = m_clicksWithSources;
        qint64 rest = 0;
        for (const auto& [key, count] : m_sources) {
            if (key[0] != dimension) continue;
            unnamed -= count;
            if (key.ends_with(Tally::rest))
                rest += count;
            else
                named.emplace_back(-count, std::string_view(key).substr(1));
        }
        std::ranges::sort(named);
        std::vector<api::ClicksFrom> sources;
        for (const auto& [negative, name] : named) {
            if (sources.size() < Tally::namesKept)
                sources.push_back({toText(name), -negative});
            else
                rest -= negative;
        }
        if (unnamed > 0) sources.push_back({leftOver, unnamed});
        if (rest > 0) sources.push_back({toText(Tally::rest), rest});
        std::ranges::sort(sources, {}, [](const api::ClicksFrom& source) {
            return std::tuple(-source.clicks, source.name.startsWith(u'('), source.name);
        });
        return sources;
    }

    std::vector<Time> m_edges;
    std::vector<qint64> m_series;
    qint64 m_clicksWithSources = 0;
    boost::unordered_flat_map<std::string, qint64> m_sources;
};

} // namespace

Result<api::Stats> readStatistics(Database& database, const api::StatsQuery& query,
                                  std::optional<qint64> linkId, Time now) {
    const QString zoneName = query.timeZone.isEmpty() ? QString("UTC") : query.timeZone;
    WAYPOST_TRY(const QTimeZone zone, parseTimeZone(zoneName));
    WAYPOST_TRY(auto edges, edgesOf(query, zone, now));

    Summary summary(std::move(edges));
    const auto add = [&summary](Time start, std::string_view tally) { summary.add(start, tally); };
    WAYPOST_CHECK(database.scan([&](Sql& sql) -> Result<void> {
        if (linkId || query.tag.isEmpty())
            return clicks::readLink(sql, linkId.value_or(clicks::allLinks), summary.from(), summary.to(),
                                    add);
        WAYPOST_TRY(const auto linkIds, tags::linkIds(sql, query.tag));
        return clicks::readLinks(sql, linkIds, summary.from(), summary.to(), add);
    }));
    api::Stats stats = summary.present(zone);
    stats.timeZone = zoneName;
    stats.interval = query.interval;
    return stats;
}

} // namespace waypost
