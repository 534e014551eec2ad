#include "server/ops/Observatory.h"

#include "server/storage/BulletinTable.h"
#include "server/storage/ChangeLog.h"

namespace waypost {
namespace {

using namespace std::chrono_literals;
using namespace storage;

void addTo(QMap<QString, qint64>& totals, const QMap<QString, qint64>& more) {
    for (const auto& [code, clicks] : more.asKeyValueRange()) totals[code] += clicks;
}

} // namespace

api::Series Observatory::series(const View& view, const Lines& summed, const Lines& shared) const {
    api::Series series = view.timeline.series(summed);
    const Time end = view.timeline.end();
    auto lines =
        Timeline(m_own.history.since(Timeline::startOf(view.span, end)), view.span, end).series(shared).lines;
    for (auto& line : lines) line.resize(series.lines.first().size());
    series.lines.insert(lines);
    return series;
}

Result<View> Observatory::view(const api::ReportQuery& query) {
    View view{.now = m_clock.now(), .span = query.span};
    const Time start = Timeline::startOf(query.span, view.now - 1s);

    const std::scoped_lock lock(m_mutex);
    if (const auto read = readFleet(view, start); !read) view.scope.alone = read.error().detail;
    view.statuses.insert(m_own.nodeId, m_own.status());
    for (const QString& id : view.statuses.keys()) view.scope.nodes.push_back(id);

    const QString node = view.scope.alone ? m_own.nodeId : query.node;
    if (!node.isEmpty() && !view.statuses.contains(node))
        return fail(ErrorKind::NotFound, "node_not_found", "There is no node \"" + node.left(100) + "\".",
                    "node");
    if (!node.isEmpty()) view.scope.node = node;
    view.subject = view.statuses[node.isEmpty() ? m_own.nodeId : node];

    for (const nodes::Node& other : view.roster)
        if (other.id == node && !other.hasLease && node != m_own.nodeId)
            view.scope.silentSince = other.seenAt;

    // A silent node's last totals would pass for current ones.
    view.counted = {view.subject.id};
    for (const nodes::Node& other : view.roster)
        if (node.isEmpty() && other.hasLease && other.id != m_own.nodeId && view.statuses.contains(other.id))
            view.counted << other.id;
    for (const QString& id : std::as_const(view.counted)) view.lifetime.add(unpack(view.statuses[id].totals));

    std::vector<MetricsSample> samples;
    if (view.subject.id == m_own.nodeId) {
        samples = m_own.history.since(start);
        view.clicks = m_own.topLinks.between(Timeline::startOf(query.span, view.now), Time::max());
    }
    for (auto copied = m_seconds.lower_bound({start, {}}); !view.scope.alone && copied != m_seconds.end();
         ++copied) {
        if (!node.isEmpty() && copied->first.second != node) continue;
        samples.push_back({copied->first.first, copied->second.readings});
        addTo(view.clicks, copied->second.clicks);
    }
    std::ranges::sort(samples, {}, &MetricsSample::at);
    // The others' newest second is still on its way, and would show as a dip.
    const bool hasOthers = view.counted != QStringList{m_own.nodeId};
    view.timeline = Timeline(samples, query.span, hasOthers ? view.now - 1s : view.now);
    return view;
}

Result<void> Observatory::readFleet(View& view, Time start) {
    // Before the roster, or else nodes would seem behind by what came in between.
    const auto head = m_database.lookUp(changes::head);
    if (head) view.head = *head;
    if (!m_roster.isFleet()) return {};
    WAYPOST_CHECK(head);
    WAYPOST_TRY(const auto roster, m_roster.read());
    WAYPOST_TRY(const auto bodies, m_database.lookUp(bulletins::statuses));
    WAYPOST_CHECK(copySeconds(start));
    view.roster = roster;
    for (const QByteArray& body : bodies)
        if (const auto status = api::fromJson<NodeStatus>(body, api::UnknownFields::Skip))
            view.statuses.insert(status->id, *status);
    return {};
}

Result<void> Observatory::copySeconds(Time start) {
    // Rows do not commit in the order of their times, so each read overlaps the last.
    const Time storedAfter = start < m_copiedFrom ? Time() : m_lastStored - 3s;
    const Time now = m_clock.now();
    // A console with a short span does not make one with a long span read everything again.
    const bool setsRange = start - 1min < m_copiedFrom || now > m_wantedAt + 1min;
    const Time from = setsRange ? std::clamp(m_copiedFrom, start - 30s, start) : m_copiedFrom;
    WAYPOST_TRY(const auto rows,
                m_database.scan([&](Sql& sql) { return bulletins::seconds(sql, from, storedAfter); }));
    if (setsRange) m_wantedAt = now;
    m_copiedFrom = from;
    m_seconds.erase(m_seconds.begin(), m_seconds.lower_bound({from, {}}));

    // This node's seconds are in its memory, unless they are from before its start.
    const Time ownFrom = std::chrono::floor<std::chrono::seconds>(m_own.startedAt) - 1s;
    for (const bulletins::Second& row : rows) {
        m_lastStored = std::max(m_lastStored, row.storedAt);
        if ((row.nodeId == m_own.nodeId && row.at >= ownFrom) || m_seconds.contains({row.at, row.nodeId}))
            continue;
        const auto second =
            api::fromJson<NodeSecond>(row.body, api::UnknownFields::Skip).value_or(NodeSecond());
        Copied& copied = m_seconds[{row.at, row.nodeId}] = {unpack(second.readings), second.clicks};
        for (Reading& reading : copied.readings) reading.id = *m_metricIds.insert(reading.id);
    }
    return {};
}

} // namespace waypost
