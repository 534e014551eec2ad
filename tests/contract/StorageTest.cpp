#include "server/storage/ChangeLog.h"
#include "server/storage/ClickTable.h"
#include "server/storage/Database.h"
#include "server/storage/Migrations.h"
#include "server/storage/postgres/PostgresDriver.h"
#include "server/storage/sqlite/SqliteDriver.h"
#include "tests/support/Crowd.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Postgres.h"

#include <QTest>

using namespace waypost;
using namespace waypost::storage;
using namespace waypost::test;

namespace {

Result<void> addRow(Sql& sql, int id) {
    return sql.execute("INSERT INTO link_clicks (link_id, clicks) VALUES (?1, 1)", {id});
}

Result<void> failAfter(Sql& sql, const QString& step) {
    if (step != "nothing") WAYPOST_CHECK(addRow(sql, 100));
    // On PostgreSQL this one fails only at the commit.
    if (step == "a duplicate") return addRow(sql, 100);
    return fail(ErrorKind::Conflict, "refused", "The job refused.");
}

} // namespace

// What the API can't provoke, on each engine. The rest of the storage suite is in tests/api.
class StorageTest : public QObject {
    Q_OBJECT

    Postgres m_postgres;
    QTemporaryDir m_folder;
    SystemClock m_clock;
    Metrics m_metrics;
    Logger m_log{m_clock, LogLevel::Error, Logger::toStandardError};
    QString m_name;
    std::unique_ptr<Database> m_database;

    static bool onSqlite() {
        QFETCH_GLOBAL(QString, engine);
        return engine == "sqlite";
    }

    [[nodiscard]] std::unique_ptr<Driver> driver() const {
        if (onSqlite()) return std::make_unique<SqliteDriver>(m_folder.filePath(m_name));
        return std::make_unique<PostgresDriver>(m_postgres.url(m_name), PostgresDriver::Role::Primary);
    }

    // It changes with any write.
    [[nodiscard]] QByteArray fingerprint() const {
        return onSqlite()
                   ? readFile(m_folder.filePath(m_name))
                   : m_postgres.sql("SELECT concat(xmin, ' ', number) FROM change_head", m_name).toUtf8();
    }

    qint64 number(std::string_view statement) {
        return m_database->scan([&](Sql& sql) { return sql.query(statement, {}); })
            .value()
            .at(0)
            .at(0)
            .integer();
    }

private slots:
    void initTestCase_data() { textTable({"engine"}, {{"SQLite", "sqlite"}, {"PostgreSQL", "postgresql"}}); }

    void init() {
        m_name = m_postgres.newDatabase();
        m_database = std::make_unique<Database>(driver(), m_clock, m_metrics, m_log);
        QVERIFY(m_database->open());
    }

    void aFailingJobSparesThoseThatShareItsCommit_data() {
        textTable({"step"}, {{"before it writes", "nothing"},
                             {"after it wrote", "a write"},
                             {"in a statement", "a duplicate"}});
    }
    void aFailingJobSparesThoseThatShareItsCommit() {
        QFETCH(QString, step);
        // Writers in step with each other fill the queue while a commit is under way.
        constexpr int writers = 8;
        constexpr int rounds = 25;
        std::atomic<int> nextId = 1000;
        std::atomic<int> wrongOutcomes = 0;
        std::atomic<int> runs = 0;
        const quint64 commitsBefore = m_metrics.counter(metric::commits).value();
        const auto writeOnce = [&](int member) {
            const int id = nextId++;
            const auto outcome = m_database->write([&](Sql& sql) {
                ++runs;
                return member == 0 ? failAfter(sql, step) : addRow(sql, id);
            });
            if (outcome.has_value() != (member != 0)) ++wrongOutcomes;
            return false;
        };
        int written = 0;
        const auto commitsWereShared = [&] {
            return step == "nothing"
                       ? std::cmp_less(m_metrics.counter(metric::commits).value() - commitsBefore, written)
                       : runs > nextId - 1000;
        };
        QVERIFY(eventually([&] {
            Crowd(writers, writeOnce).wait();
            written += writers - 1;
            return written >= rounds * writers && commitsWereShared();
        }));
        QCOMPARE(wrongOutcomes.load(), 0);
        QCOMPARE(number("SELECT count(*) FROM link_clicks WHERE link_id >= 1000"), written);
        QCOMPARE(number("SELECT count(*) FROM link_clicks WHERE link_id = 100"), 0);
        QVERIFY(!m_database->health().state().failure);
    }

    void aClickBatchCountsOnce_data() {
        textTable({"batches", "expected"}, {{"one", "a:x:1", "2"},
                                            {"retried", "a:x:1 a:x:1", "2"},
                                            {"the next", "a:x:1 a:x:2", "4"},
                                            {"an older one, late", "a:x:1 a:x:2 a:x:1", "4"},
                                            {"after a restart", "a:x:1 a:y:1", "4"},
                                            {"another node's between", "a:x:1 b:x:1 a:x:1", "4"}});
    }
    void aClickBatchCountsOnce() {
        QFETCH(QString, batches);
        QFETCH(QString, expected);
        constexpr int links = 3;
        for (int id = 1; id <= links; ++id)
            QVERIFY(m_database->write([&](Sql& sql) {
                return sql.execute("INSERT INTO link_clicks (link_id, clicks) VALUES (?1, 0)", {id});
            }));
        for (const QString& name : batches.split(u' ')) {
            const QStringList parts = name.split(u':');
            clicks::Batch batch{parts[0], parts[1].toUtf8(), parts[2].toInt()};
            for (int id = 1; id <= links; ++id) batch.counts.emplace_back(id, 2);
            batch.tallies[Time()].emplace_back(1, Tally()).second.add("t0", 2);
            QVERIFY(m_database->write([&](Sql& sql) { return clicks::add(sql, batch); }));
        }
        QCOMPARE(
            number("SELECT count(*) FROM click_tallies WHERE counts = '" + expected.toStdString() + " t0\n'"),
            1);
        QCOMPARE(number("SELECT count(*) FROM link_clicks WHERE clicks = " + expected.toStdString()), links);
    }

    void aFollowerOfTheChangeLogSkipsNothing() {
        // Several nodes write to PostgreSQL, and one to a file.
        Database second(driver(), m_clock, m_metrics, m_log);
        if (!onSqlite()) QVERIFY(second.open());
        const std::array writers{m_database.get(), onSqlite() ? m_database.get() : &second};
        constexpr int total = 400;
        std::atomic<int> next = 0;
        std::vector<qint64> acknowledged(total);
        Crowd crowd(8, [&](int member) {
            const int index = next++;
            if (index >= total) return false;
            const auto append = [&](Sql& sql) {
                return changes::append(sql, changes::Kind::Link, std::to_string(index), m_clock.now());
            };
            acknowledged[index] =
                writers.at(member % 2)->write(append).value_or(changes::Change{}).position.number;
            return true;
        });

        std::vector<qint64> followed(total);
        qint64 last = 0;
        QVERIFY(eventually([&] {
            const auto tail = m_database->lookUp([&](Sql& sql) { return changes::after(sql, last, 50); });
            for (const changes::Change& change : tail.value().changes)
                last = followed.at(std::stoi(change.subject)) = change.position.number;
            return last >= total;
        }));
        crowd.wait();
        QCOMPARE(followed, acknowledged);
        QCOMPARE(last, total);
    }

    void aNewerDatabaseIsRefusedUntouched() {
        m_database.reset();
        {
            const auto newer = driver()->connect(Access::Write).value();
            // An older Waypost that went on to open it would begin a new epoch.
            QVERIFY(changes::setLineage(*newer, "elsewhere"));
            QVERIFY(newer->setSchemaVersion(latestSchemaVersion() + 1));
        }
        const QByteArray before = fingerprint();
        const auto opened = Database(driver(), m_clock, m_metrics, m_log).open();
        QVERIFY(!opened);
        QCOMPARE(opened.error().code, "database_too_new");
        QVERIFY(fingerprint() == before);
    }
};

QTEST_GUILESS_MAIN(StorageTest)
#include "StorageTest.moc"
