#include "server/storage/Database.h"

#include "server/storage/ChangeLog.h"
#include "server/storage/Migrations.h"

namespace waypost::storage {
namespace {

using namespace std::chrono_literals;

constexpr int lookupConnections = 8;
constexpr int scanConnections = 4;
constexpr int noteConnections = 2;

Result<void> keepEpochTrue(Connection& connection, Time now) {
    WAYPOST_TRY(const QByteArray actual, connection.lineage());
    WAYPOST_TRY(QByteArray recorded, changes::lineage(connection));
    if (recorded == actual) return {};

    WAYPOST_CHECK(connection.beginWrite());
    // Again under the lock: every node comes here after a failover, and one new epoch is enough.
    WAYPOST_TRY(recorded, changes::lineage(connection));
    if (recorded != actual) {
        WAYPOST_CHECK(changes::setLineage(connection, actual));
        WAYPOST_CHECK(changes::beginEpoch(connection, toMs(now)));
    }
    return connection.commit();
}

} // namespace

Database::Database(std::unique_ptr<Driver> driver, const Clock& clock, Metrics& metrics, Logger& log)
    : m_driver(std::move(driver)), m_clock(clock), m_commits(metrics.counter(metric::commits)),
      m_health("database", metrics.gauge(metric::databaseUp), clock, log),
      m_lookups(*m_driver, Access::Lookup, lookupConnections),
      m_scans(*m_driver, Access::Scan, scanConnections), m_notes(*m_driver, Access::Note, noteConnections) {}

Result<void> Database::open() {
    WAYPOST_TRY(auto connection, m_driver->connect(Access::Write));
    WAYPOST_CHECK(migrate(*connection));
    WAYPOST_CHECK(keepEpochTrue(*connection, m_clock.now()));
    m_writer.emplace([this] { return connectWriter(); }, std::move(connection), m_commits);
    m_open = true;
    return {};
}

Result<std::unique_ptr<Connection>> Database::connectWriter() {
    WAYPOST_TRY(auto connection, m_driver->connect(Access::Write));
    WAYPOST_CHECK(keepEpochTrue(*connection, m_clock.now()));
    return connection;
}

Result<void> Database::admit() const {
    if (!m_open) return fail(ErrorKind::Unavailable, "starting", "The server is still opening its database.");
    return m_health.check();
}

Result<void> Database::read(ConnectionPool& pool, const SharedCommits::Job& job) {
    WAYPOST_CHECK(admit());
    auto outcome = pool.use(job);
    // A search that runs out of time must not shut visitors out.
    if (&pool == &m_lookups) m_health.report(Health::Work::Reading, outcome);
    return outcome;
}

Result<void> Database::commit(const SharedCommits::Job& job) {
    WAYPOST_CHECK(admit());
    auto outcome = m_writer->run(job);
    // A refusal wrote nothing, so it says nothing about the disk.
    if (outcome || outcome.error().kind == ErrorKind::Unavailable)
        m_health.report(Health::Work::Writing, outcome);
    return outcome;
}

Duration Database::probe() {
    if (!m_open) return 1s;
    m_health.report(Health::Work::Reading, m_lookups.use([](Sql& sql) -> Result<void> {
        WAYPOST_CHECK(changes::head(sql));
        return {};
    }));
    // Skipping a code number is a real write that harms nothing.
    if (m_health.isFailing(Health::Work::Writing))
        (void)write([](Sql& sql) {
            return sql.execute("UPDATE installation SET next_code_number = next_code_number + 1", {});
        });
    return m_health.isFailing(Health::Work::Reading) ? 250ms : 1000ms;
}

} // namespace waypost::storage
