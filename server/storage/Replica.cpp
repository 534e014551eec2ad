#include "server/storage/Replica.h"

#include "server/storage/LinkTable.h"

namespace waypost::storage {
namespace {

using namespace std::chrono_literals;

constexpr Duration beatInterval = 500ms;
constexpr std::size_t keptBeats = 7200;
// One more than there are threads that read for visitors.
constexpr int connections = 9;

} // namespace

Replica::Replica(const QString& url, Database& primary, const Clock& clock, Metrics& metrics, Logger& log)
    : m_driver(url, PostgresDriver::Role::Replica),
      m_label("replica=\"" + name().toUtf8().toPercentEncoding(":,/") + '"'), m_primary(primary),
      m_health("replica " + name(), metrics.gauge(labelled(metric::replicaUp)), clock, log),
      m_lagGauge(metrics.gauge(labelled(metric::replicaLag))),
      m_lagBytesGauge(metrics.gauge(labelled(metric::replicaLagBytes))),
      m_connections(m_driver, Access::Lookup, connections) {
    m_lagGauge = m_lagBytesGauge = unknownLevel;
}

void Replica::startWatching(const QByteArray& installation) {
    // The first look waits for a beat, since on a first start the tables are only milliseconds old.
    m_watching.emplace("replica", [this, installation, first = true]() mutable {
        if (std::exchange(first, false))
            remember(m_primary.note(wal::beat));
        else
            watch(installation);
        return beatInterval;
    });
}

api::ReplicaState Replica::state() const {
    if (m_takenOut) return api::ReplicaState::TakenOut;
    return m_health.isFailing(Health::Work::Reading) ? api::ReplicaState::Down : m_byLag.load();
}

Result<Resolution> Replica::read(const std::string& key) {
    WAYPOST_CHECK(m_health.check());
    const auto family = m_connections.fetch([&](Sql& sql) { return links::family(sql, key); });
    if (!family) m_health.report(Health::Work::Reading, family);
    return family.map(&links::Family::resolution);
}

void Replica::watch(const QByteArray& installation) {
    auto progress = m_connections.fetch(wal::progress);
    if (progress && !progress->replayed)
        progress = fail(ErrorKind::Unavailable, "not_a_replica",
                        "PostgreSQL at " + name() + " is a primary, not a replica of database.url.");
    else if (progress ? progress->installation != installation : progress.error().kind == ErrorKind::Internal)
        progress = fail(ErrorKind::Unavailable, "not_a_replica",
                        "PostgreSQL at " + name() +
                            " does not hold this installation's data: it is not a "
                            "replica of database.url, or has yet to catch up.");
    m_health.report(Health::Work::Reading, progress);
    const auto beat = m_primary.note(wal::beat);

    // With the primary down the lag is unknown, and the replica keeps the standing that it had.
    const auto lag = progress && beat && !m_beats.empty() ? lagOf(*progress, beat->at) : api::ReplicaReport{};
    if (lag.lagMs > Duration(mostLag).count())
        m_byLag = api::ReplicaState::Lagging;
    else if (lag.lagMs && (m_byLag != api::ReplicaState::Lagging || *lag.lagMs <= (3 * beatInterval).count()))
        m_byLag = api::ReplicaState::InUse;
    m_lagGauge = lag.lagMs.value_or(unknownLevel);
    m_lagBytesGauge = lag.lagBytes.value_or(unknownLevel);

    remember(beat);
    const std::scoped_lock lock(m_mutex);
    m_lag = lag;
}

void Replica::remember(const Result<wal::Beat>& beat) {
    if (beat)
        m_beats.push_back(*beat);
    else
        m_beats.clear();
    if (m_beats.size() > keptBeats) m_beats.pop_front();
}

api::ReplicaReport Replica::lagOf(const wal::Progress& progress, Time now) const {
    const wal::Beat& last = m_beats.back();
    const auto bytes = [&](std::optional<qint64> place) {
        return place ? std::optional(std::max<qint64>(last.flushed - *place, 0)) : std::nullopt;
    };
    // The age of the first beat that lies beyond a place.
    const auto ms = [&](std::optional<qint64> place) -> std::optional<qint64> {
        if (!place || *place < m_beats.front().flushed) return std::nullopt;
        const auto missing = std::ranges::upper_bound(m_beats, *place, {}, &wal::Beat::flushed);
        return missing == m_beats.end() ? 0 : (now - missing->at).count();
    };
    // A restarted replica receives again from the start of a segment that it has already replayed.
    const auto flushed = std::max(progress.flushed, progress.replayed);
    const auto written = progress.written ? std::max(progress.written, flushed) : std::nullopt;
    return {
        .lagMs = progress.heartbeat >= last.at ? 0 : (now - progress.heartbeat).count(),
        .lagBytes = bytes(progress.replayed),
        .writeLagMs = ms(written),
        .writeLagBytes = bytes(written),
        .flushLagMs = ms(flushed),
        .flushLagBytes = bytes(flushed),
    };
}

api::ReplicaReport Replica::report() const {
    const std::scoped_lock lock(m_mutex);
    api::ReplicaReport report = m_lag;
    report.name = name();
    report.state = state();
    report.inUse = report.state == api::ReplicaState::InUse;
    if (const auto failure = m_health.state().failure) report.error = failure->detail;
    return report;
}

} // namespace waypost::storage
