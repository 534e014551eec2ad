#include "server/storage/postgres/PostgresDriver.h"

#include "server/storage/postgres/Pipeline.h"

#include <libpq-fe.h>

namespace waypost::storage {
namespace {

using namespace std::chrono_literals;

constexpr qint64 writeLock = 0x57617970; // "Wayp"
constexpr Duration migrationPatience = 1h;

Duration patienceFor(Access access) {
    if (access == Access::Scan) return 25s;
    return access == Access::Write ? 5s : 2s;
}

std::optional<QString> serverNameIn(const QByteArray& url) {
    const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> options(
        PQconninfoParse(url.constData(), nullptr), PQconninfoFree);
    if (!options) return std::nullopt;
    QHash<QByteArray, QStringList> values;
    for (const PQconninfoOption* option = options.get(); option->keyword != nullptr; ++option)
        values[option->keyword] = QString::fromUtf8(option->val).split(u',');

    QStringList names;
    for (const QString& host : values.value("host")) {
        const QString port = values["port"].value(names.size(), values["port"].first());
        // With "@HOST" left out, this is the password.
        if (!port.isEmpty() && port.toUShort() == 0) return std::nullopt;
        names << (host.isEmpty() ? QString("localhost") : host) + u':' +
                     (port.isEmpty() ? QString("5432") : port);
    }
    return names.join(u',');
}

class PostgresConnection final : public Connection {
public:
    PostgresConnection(Pipeline pipeline, Access access) : m_pipeline(std::move(pipeline)), m_access(access) {
        m_pipeline.patience = patienceFor(access);
    }

    Result<void> configure() {
        QMap<QString, QString> settings{
            {"statement_timeout", QString::number(patienceFor(m_access).count())},
            {"lock_timeout", "1s"},
            {"idle_in_transaction_session_timeout", "30s"},
            {"standard_conforming_strings", "on"},
            {"default_transaction_isolation", "read committed"},
            {"jit", "off"},
        };
        if (m_access != Access::Scan) {
            // A plan is kept, and one made for a table of ten rows must still do at ten million.
            settings.insert({{"enable_seqscan", "off"},
                             {"plan_cache_mode", "force_generic_plan"},
                             {"max_parallel_workers_per_gather", "0"}});
        }
        if (m_access == Access::Note) settings.insert("synchronous_commit", "local");
        for (const auto& [name, value] : settings.asKeyValueRange())
            WAYPOST_CHECK(m_pipeline.send("SELECT set_config(?1, ?2, false)", {name, value}));
        // Nothing is acknowledged before it is durable, whatever the server's default.
        return execute("SELECT set_config('synchronous_commit', 'on', false) "
                       "WHERE current_setting('synchronous_commit') = 'off'",
                       {});
    }

    Result<Rows> query(std::string_view statement, const Row& parameters) override {
        WAYPOST_CHECK(m_pipeline.send(statement, parameters));
        return m_pipeline.sync();
    }

    Result<void> execute(std::string_view statement, const Row& parameters) override {
        ++m_writeCount;
        WAYPOST_CHECK(m_pipeline.send(statement, parameters));
        if (!m_inTransaction) WAYPOST_CHECK(m_pipeline.sync());
        return {};
    }

    Result<qint64> insert(std::string_view statement, const Row& parameters) override {
        ++m_writeCount;
        WAYPOST_TRY(const Rows rows, query(std::string(statement) + " RETURNING id", parameters));
        return rows.at(0).at(0).integer();
    }

    Result<void> beginWrite() override { return lock(patienceFor(Access::Write)); }

    Result<void> beginMigration() override {
        WAYPOST_CHECK(lock(migrationPatience));
        m_pipeline.patience = migrationPatience;
        WAYPOST_CHECK(execute("SET LOCAL statement_timeout = 0", {}));
        return execute("SET LOCAL lock_timeout = 0", {});
    }

    Result<void> commit() override {
        // After an error that a job passed over, COMMIT would roll back and report success. Any other
        // statement fails then, and if a queued statement fails, the server skips the COMMIT.
        WAYPOST_CHECK(execute(std::exchange(m_notifyWanted, false) ? "NOTIFY waypost" : "SELECT 1", {}));
        auto committed = query("COMMIT", {});
        if (!committed && !m_pipeline.isOpen())
            return fail(ErrorKind::Unavailable, "outcome_unknown",
                        committed.error().detail +
                            " The change may have been saved, or not. Repeating an "
                            "edit is safe, and so is a create with an Idempotency-Key.");
        WAYPOST_CHECK(committed);
        leaveTransaction();
        return {};
    }

    // A connection on which this fails is lost, which rolls back too.
    void rollback() override {
        (void)m_pipeline.sync();
        (void)query("ROLLBACK", {});
        leaveTransaction();
    }

    void notifyAfterCommit() override { m_notifyWanted = true; }
    [[nodiscard]] qint64 writeCount() const override { return m_writeCount; }

    Result<int> schemaVersion() override {
        WAYPOST_TRY(const auto table, queryOne("SELECT 1 FROM pg_class WHERE relname = 'waypost_schema' "
                                               "AND pg_table_is_visible(oid)",
                                               {}));
        if (!table) return 0;
        WAYPOST_TRY(const Rows rows, query("SELECT max(version) FROM waypost_schema", {}));
        return static_cast<int>(rows.at(0).at(0).integer());
    }

    Result<void> setSchemaVersion(int version) override {
        WAYPOST_CHECK(execute("CREATE TABLE IF NOT EXISTS waypost_schema (version BIGINT PRIMARY KEY)", {}));
        return execute("INSERT INTO waypost_schema VALUES (?1) ON CONFLICT DO NOTHING", {version});
    }

    // A failover changes the timeline, and a restored dump the table's id. Restored files look like
    // any restart, so that counts too.
    Result<QByteArray> lineage() override {
        WAYPOST_TRY(const Rows rows,
                    query("SELECT concat_ws(' ', left(pg_walfile_name(pg_current_wal_lsn()), 8), "
                          "'change_head'::regclass::oid, extract(epoch FROM pg_postmaster_start_time()))",
                          {}));
        return rows.at(0).at(0).bytes();
    }

    bool isOpen() override { return m_pipeline.isOpen(); }

    Result<void> waitForNotice(Duration patience) override {
        // What came before LISTEN is lost, so the first call returns at once.
        if (!std::exchange(m_listening, true)) return execute("LISTEN waypost", {});
        return m_pipeline.waitForNotice(patience);
    }

private:
    Result<void> lock(Duration patience) {
        for (const QDeadlineTimer deadline(patience);;) {
            m_inTransaction = true;
            WAYPOST_CHECK(m_pipeline.send("BEGIN", {}));
            const auto locked = query("SELECT pg_advisory_xact_lock(?1)", {writeLock});
            if (locked) return {};
            rollback();
            if (locked.error().code != "database_locked" || deadline.hasExpired())
                return fail(locked.error());
            endStalledWriter();
        }
    }

    // A node that froze in a transaction would keep the lock, and every other node from writing.
    // This may be refused where nodes log in as different roles. The server's own timeout ends it then.
    void endStalledWriter() {
        (void)query("SELECT pg_terminate_backend(pid) FROM pg_locks l JOIN pg_stat_activity a USING (pid) "
                    "WHERE l.locktype = 'advisory' AND l.granted AND l.classid = 0 AND l.objid = ?1 "
                    "AND a.datname = current_database() AND a.application_name = 'waypost' "
                    "AND a.wait_event_type = 'Client' AND a.state_change < now() - interval '2 s'",
                    {writeLock});
    }

    void leaveTransaction() {
        m_inTransaction = m_notifyWanted = false;
        m_pipeline.patience = patienceFor(m_access);
    }

    Pipeline m_pipeline;
    Access m_access;
    qint64 m_writeCount = 0;
    bool m_inTransaction = false;
    bool m_notifyWanted = false;
    bool m_listening = false;
};

} // namespace

PostgresDriver::PostgresDriver(const QString& url, Role role)
    : m_url(url.toUtf8()), m_role(role), m_name(serverNameIn(m_url)) {}

Result<std::unique_ptr<Connection>> PostgresDriver::connect(Access access) {
    // libpq's own message would quote the URL.
    if (!m_name)
        return fail(ErrorKind::Unavailable, "invalid_setting",
                    "libpq can't read the database's URL. Check its host and port, the names of its "
                    "parameters, and that each % in it is written as %25.");
    const QMap<QByteArray, QByteArray> defaults{
        {"application_name", "waypost"},
        {"connect_timeout", "2"},
        {"keepalives_idle", "10"},
        {"keepalives_interval", "2"},
        {"keepalives_count", "3"},
        {"tcp_user_timeout", "10000"},
        // With several hosts in the URL, this follows a failover.
        {"target_session_attrs", m_role == Role::Primary ? "read-write" : "any"},
    };
    WAYPOST_TRY(Pipeline pipeline, Pipeline::open(m_url, defaults, *m_name));
    auto connection = std::make_unique<PostgresConnection>(std::move(pipeline), access);
    WAYPOST_CHECK(connection->configure());
    return connection;
}

} // namespace waypost::storage
