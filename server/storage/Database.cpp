#include "server/storage/Database.h"

#include "server/storage/Migrations.h"

namespace waypost::storage {
namespace {

constexpr int lookupConnections = 8;
constexpr int scanConnections = 4;

auto notOpen() {
    return fail(ErrorKind::Unavailable, "starting", "The server is still opening its database.");
}

} // namespace

Database::Database(std::unique_ptr<Driver> driver, const Clock& clock, Metrics& metrics, Logger& log)
    : m_driver(std::move(driver)), m_commits(metrics.counter(metric::commits)),
      m_health("database", metrics.gauge(metric::databaseUp), clock, log),
      m_lookups(*m_driver, lookupConnections), m_scans(*m_driver, scanConnections) {}

Result<void> Database::open() {
    WAYPOST_TRY(auto connection, m_driver->connect(Access::Write));
    WAYPOST_CHECK(migrate(*connection));
    m_writer.emplace(*m_driver, std::move(connection), m_commits);
    m_open = true;
    return {};
}

Result<void> Database::read(ConnectionPool& pool, const SharedCommits::Job& job) {
    if (!m_open) return notOpen();
    auto outcome = pool.use(job);
    m_health.report(Health::Work::Reading, outcome);
    return outcome;
}

Result<void> Database::commit(const SharedCommits::Job& job) {
    if (!m_open) return notOpen();
    auto outcome = m_writer->run(job);
    // A refusal wrote nothing, so it says nothing about the disk.
    if (outcome || outcome.error().kind == ErrorKind::Unavailable)
        m_health.report(Health::Work::Writing, outcome);
    return outcome;
}

void Database::probe() {
    if (m_health.isFailing(Health::Work::Reading))
        (void)lookUp([](Sql& sql) { return sql.query("SELECT number FROM change_head", {}); });
    // Skipping a code number is a real write that harms nothing.
    if (m_health.isFailing(Health::Work::Writing))
        (void)write([](Sql& sql) {
            return sql.execute("UPDATE installation SET next_code_number = next_code_number + 1", {});
        });
}

} // namespace waypost::storage
