#include "server/storage/OutboxTable.h"

#include "server/accounts/Authenticator.h"
#include "server/storage/InstallationTable.h"
#include "server/storage/postgres/PostgresDriver.h"
#include "server/storage/sqlite/SqliteDriver.h"
#include "tests/support/Crowd.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Notices.h"
#include "tests/support/Receiver.h"

#include <QTest>

using namespace waypost;
using namespace waypost::storage;
using namespace waypost::test;
using namespace std::chrono_literals;
using api::DeliveryState;

namespace {

void require(const Result<void>& step) {
    if (!step) qFatal("%s", qUtf8Printable(step.error().detail));
}

} // namespace

// The outbox on each engine, where a test has to reach into the database: to be a worker, or to age rows.
class OutboxTableTest : public QObject {
    Q_OBJECT

    Postgres m_postgres;
    std::optional<QTemporaryDir> m_folder;
    QString m_url; // empty on SQLite
    SystemClock m_clock;
    Metrics m_metrics;
    Logger m_log{m_clock, LogLevel::Error, Logger::toStandardError};

    [[nodiscard]] std::unique_ptr<Driver> driver() const {
        if (m_url.isEmpty()) return std::make_unique<SqliteDriver>(m_folder->filePath("waypost.db"));
        return std::make_unique<PostgresDriver>(m_url, PostgresDriver::Role::Primary);
    }

    std::unique_ptr<Database> open() {
        auto database = std::make_unique<Database>(driver(), m_clock, m_metrics, m_log);
        require(database->open());
        return database;
    }

    [[nodiscard]] Daemon daemon() const {
        return Daemon({"database.url=" + m_url, "node.id=a", "outbox.retry_base=1h", Receiver::allowance},
                      m_folder->path());
    }

    void execute(const QStringList& statements) const {
        const auto connection = driver()->connect(Access::Write).value();
        require(connection->beginWrite());
        for (const QString& statement : statements) require(connection->execute(statement.toStdString(), {}));
        require(connection->commit());
    }

    [[nodiscard]] QString count(const std::string& rows) const {
        const Rows answer =
            driver()->connect(Access::Scan).value()->query("SELECT count(*) FROM " + rows, {}).value();
        return QString::number(answer.at(0).at(0).integer());
    }

    static void addRows(Database& database, int count) {
        require(database.write([&](Sql& sql) -> Result<void> {
            for (int row = 0; row < count; ++row)
                WAYPOST_CHECK(outbox::add(sql, {"mail", "test", "to", "{}"}));
            return {};
        }));
    }

    static std::vector<outbox::Claim> claim(Database& database, Duration lease) {
        return database.write([&](Sql& sql) { return outbox::claim(sql, "mail", 3, lease); }).value();
    }

    // Gives the row as it then is.
    static QString settle(Database& database, const outbox::Claim& claim, DeliveryState state,
                          const QString& node) {
        const auto row = database.write([&](Sql& sql) -> Result<api::DeliveryDetail> {
            WAYPOST_CHECK(outbox::settle(sql, {claim, state, 0ms, 1ms, "from " + node}, node));
            WAYPOST_TRY(const outbox::Listed found, outbox::find(sql, claim.number));
            return outbox::detailOf(sql, found);
        });
        return valuesOf(api::encode(row.value()), "state in_flight last_error history.0.node history.1.node");
    }

private slots:
    void initTestCase_data() { textTable({"engine"}, {{"SQLite", "sqlite"}, {"PostgreSQL", "postgresql"}}); }

    void init() {
        QFETCH_GLOBAL(QString, engine);
        m_folder.emplace();
        m_url = engine == "sqlite" ? QString() : m_postgres.url(m_postgres.newDatabase());
    }

    void noRowIsClaimedDuringAnothersLease() {
        constexpr int rows = 60;
        constexpr Duration lease = 150ms;
        // Several nodes write to PostgreSQL, and one to a file.
        const auto first = open();
        const auto second = m_url.isEmpty() ? nullptr : open();
        addRows(*first, rows);

        // No worker ever settles, so that each row passes from one to the next as its leases end.
        std::mutex mutex;
        std::map<qint64, std::multimap<Time, qint64>> attemptsByRow;
        int claims = 0;
        const QDeadlineTimer patience(60s);
        Crowd(6, [&](int member) {
            const auto won = claim(second && member % 2 == 1 ? *second : *first, lease);
            const std::scoped_lock lock(mutex);
            for (const outbox::Claim& one : won)
                attemptsByRow[one.number].emplace(one.claimedAt, one.attempt);
            claims += std::ssize(won);
            return claims < 4 * rows && !patience.hasExpired();
        }).wait();

        QVERIFY(claims >= 4 * rows);
        QCOMPARE(std::ssize(attemptsByRow), rows);
        for (const auto& [number, attempts] : attemptsByRow) {
            Time leaseEnd;
            qint64 expected = 0;
            for (const auto& [claimedAt, attempt] : attempts) {
                QVERIFY(claimedAt >= leaseEnd);
                QCOMPARE(attempt, ++expected);
                leaseEnd = claimedAt + lease;
            }
        }
    }

    void aLateWorkerOverwritesNothing() {
        const auto database = open();
        addRows(*database, 1);
        const outbox::Claim late = claim(*database, 0ms).at(0);
        const outbox::Claim newer = claim(*database, 1h).at(0);
        QCOMPARE(newer.message.id, late.message.id);
        QVERIFY(claim(*database, 1h).empty());

        QCOMPARE(settle(*database, late, DeliveryState::Dead, "late"), "pending true null missing missing");
        const QString delivered = "delivered false null newer missing";
        QCOMPARE(settle(*database, newer, DeliveryState::Delivered, "newer"), delivered);
        QCOMPARE(settle(*database, late, DeliveryState::Retrying, "late"), delivered);
        QCOMPARE(settle(*database, newer, DeliveryState::Retrying, "newer"), delivered);
        QVERIFY(claim(*database, 1h).empty());
    }

    void aRowIsDeadAfterThreeDays() {
        Receiver receiver;
        receiver.answer(503);
        Daemon server = daemon();
        QVERIFY(server.start());
        const QByteArray row = queueTest(server, addWebhook(server, receiver.url(), {"link.created"}));
        QCOMPARE(settled(server, row, "state attempts"), "retrying 1");
        const QString dueAfterHours = "UPDATE outbox SET due_at = 0, trying_since = {now} - %1 * 3600000";
        execute({dueAfterHours.arg(71)});
        QCOMPARE(settled(server, row, "state attempts"), "retrying 2");
        execute({dueAfterHours.arg(72)});
        QCOMPARE(settled(server, row, "state attempts"), "dead 3");
        // It gets its three days again.
        QCOMPARE(server.call("POST", row + "/retry").status, 200);
        QCOMPARE(settled(server, row, "state attempts"), "retrying 4");
    }

    void housekeepingPrunesWhatIsOverADayOld() {
        Receiver receiver;
        Daemon server = daemon();
        QVERIFY(server.start());
        const QByteArray channel = addWebhook(server, receiver.url(), {"link.created"});
        for (const QByteArray& key : QByteArrayList{"old", "new"})
            QCOMPARE(
                server.call("POST", "/urls", {{"long_url", page("a")}}, {{"Idempotency-Key", key}}).status,
                201);
        COMPARE_SOON(outboxCounts(server), "0 0 0 2");
        receiver.answer(400);
        QCOMPARE(settled(server, queueTest(server, channel), "state"), "dead");
        QCOMPARE(server.stop(), 0);

        const QString old = "{now} - 25 * 3600000";
        const QString newest = "ORDER BY number DESC LIMIT 1";
        execute({"UPDATE outbox SET created_at = " + old + ", due_at = " + old + " WHERE id <> 2",
                 "UPDATE idempotent_creates SET at = " + old + " WHERE idempotency_key = 'old'",
                 "UPDATE changes SET at = " + old,
                 "INSERT INTO changes SELECT number + 1, kind, subject, {now} FROM changes " + newest,
                 "UPDATE change_head SET number = number + 40000"});
        QVERIFY(server.start());
        COMPARE_SOON(outboxCounts(server), "0 0 1 1");
        QCOMPARE(count("outbox_attempts"), "2");
        QCOMPARE(count("idempotent_creates") + count("idempotent_creates WHERE idempotency_key = 'new'"),
                 "11");
        QCOMPARE(count("changes WHERE at < {now} - 3600000"), "0");
        QCOMPARE(count("changes WHERE number < 40000"), "1");
    }

    void aDatabaseFromBeforeTeamsIsMigrated() {
        const QString schema =
            QString::fromUtf8(readFile(sourcePath("server/storage/migrations/001-links.sql")) +
                              readFile(sourcePath("server/storage/migrations/002-fleet.sql")));
        execute(schema.split(";\n", Qt::SkipEmptyParts));
        execute({"INSERT INTO accounts (name, role, created_at) VALUES ('admin', 'admin', 1)",
                 "INSERT INTO api_keys (account_id, key_hash, created_at) VALUES (1, '" +
                     QString::fromLatin1(hashOfKey(Api::adminKey)) + "', 1)",
                 "INSERT INTO links VALUES (9, 'Old', '', 'old', 1, 1, 1, 1, NULL, NULL, 1, 302, 0, 0, '', "
                 "'', '" +
                     page("old") + "')",
                 "INSERT INTO audit (at, actor_id, actor_name, action, link_id, version, changes) VALUES (1, "
                 "1, 'admin', 'link.created', 9, 1, '{}')"});
        {
            const auto connection = driver()->connect(Access::Write).value();
            QVERIFY(connection->beginWrite() && installation::create(*connection, m_clock.now()) &&
                    connection->setSchemaVersion(2) && connection->commit());
        }

        const Receiver receiver;
        Daemon server = daemon();
        QVERIFY2(server.start(), server.output().constData());
        QCOMPARE(landing(server.visit("old")), redirectTo("old"));
        QCOMPARE(valuesOf(server.call("GET", "/accounts/1"), "role email disabled mail_on_create"),
                 "admin null false true");
        QCOMPARE(eachItem(server.call("GET", "/audit"), "action target"), "link.created Old");
        addWebhook(server, receiver.url(), {"link.revoked"});
        QCOMPARE(revoke(server, "old"), "200 confirmed");
        COMPARE_SOON(receiver.accepted("type data.short_code"), "link.revoked Old");
    }
};

QTEST_GUILESS_MAIN(OutboxTableTest)
#include "OutboxTableTest.moc"
