#include "server/cache/Floors.h"
#include "server/cache/LowerTiers.h"
#include "server/cache/Resolver.h"
#include "server/storage/ChangeLog.h"
#include "server/storage/LinkTable.h"
#include "server/storage/sqlite/SqliteDriver.h"
#include "tests/support/Fixtures.h"
#include "tests/support/RedisServer.h"
#include "tests/support/TestClock.h"

#include <QSemaphore>
#include <QTest>

using namespace waypost;
using namespace waypost::storage;
using namespace waypost::test;
using namespace std::chrono_literals;

namespace {

QByteArray destinationIn(const Resolver::Answer& answer) {
    const auto& links = answer.value()->links;
    return links.empty() ? QByteArray("absent") : QByteArray::fromStdString(links.front().destination);
}

Settings smallCache() {
    Settings settings = Settings::defaults();
    settings.cacheMemory = 1 << 20;
    return settings;
}

// One node's read path, over a real database.
struct Node {
    Node(Database& database, RedisCache* redis, const Clock& clock)
        : cache(smallCache(), lease, clock, metrics), tiers(cache, redis, replicas, database, metrics) {
        lease.holdForEver();
        cache.restartAt(database.lookUp(changes::head).value());
    }

    QByteArray find(const std::string& key) { return destinationIn(resolver.resolveAndWait(key)); }
    qint64 count(const MetricName& name) { return static_cast<qint64>(metrics.counter(name).value()); }

    Metrics metrics;
    Lease lease;
    Replicas replicas;
    LocalCache cache;
    LowerTiers tiers;
    // When set, the next read stalls with its value in hand until it may go on.
    std::atomic<bool> stalls = false;
    QSemaphore goOn;
    Resolver resolver{cache,
                      [this](const std::string& key) {
                          auto value = tiers.read(key);
                          if (stalls.exchange(false)) goOn.tryAcquire(1, 60'000);
                          return value;
                      },
                      metrics};
};

} // namespace

// The tiers of the cache, with and without Redis.
class CacheTest : public QObject {
    Q_OBJECT

    RedisServer m_server;
    QTemporaryDir m_folder;
    TestClock m_clock;
    Metrics m_metrics;
    Logger m_log{m_clock, LogLevel::Error, Logger::toStandardError};
    Database m_database{std::make_unique<SqliteDriver>(m_folder.filePath("db")), m_clock, m_metrics, m_log};
    redis::Redis m_redis{RedisUrl::parse(m_server.url()).value(), "redis", m_metrics.gauge(metric::redisUp),
                         m_clock, m_log};
    RedisCache m_shared{m_redis, 1h, m_clock};
    std::unique_ptr<Node> m_node;

    static bool withRedis() {
        QFETCH_GLOBAL(QString, tiers);
        return tiers == "redis";
    }

    std::unique_ptr<Node> newNode() {
        return std::make_unique<Node>(m_database, withRedis() ? &m_shared : nullptr, m_clock);
    }

    // Makes or edits the link "a", and tells the node but not Redis.
    Position save(const QByteArray& destination) {
        const auto change = m_database.write([&](Sql& sql) -> Result<changes::Change> {
            WAYPOST_CHECK(sql.execute("DELETE FROM links", {}));
            WAYPOST_CHECK(sql.execute("DELETE FROM link_clicks", {}));
            WAYPOST_CHECK(links::insert(sql, {.code = Code::trusted("a"), .destination = destination}));
            return changes::append(sql, changes::Kind::Link, "a", m_clock.now());
        });
        m_node->cache.invalidate("a", change.value().position);
        return change->position;
    }

private slots:
    void initTestCase_data() { textTable({"tiers"}, {{"in process", "local"}, {"with Redis", "redis"}}); }
    void initTestCase() { QVERIFY(m_database.open()); }

    void init() {
        QVERIFY(m_database.write([](Sql& sql) { return sql.execute("DELETE FROM links", {}); }));
        QVERIFY(m_redis.call({{"FLUSHALL"}}, 30s)); // behind what the last test queued
        m_node = newNode();
    }

    void aLinkIsReadOnceAndSharedThroughRedis() {
        save("old");
        QCOMPARE(m_node->find("a") + m_node->find("a"), "oldold");
        QCOMPARE(m_node->count(metric::primaryReads), 1);
        const auto other = newNode();
        QCOMPARE(other->find("a"), "old");
        QCOMPARE(other->count(metric::primaryReads), withRedis() ? 0 : 1);
    }

    void absenceIsKeptBrieflyAndOnlyLocally() {
        QCOMPARE(m_node->find("a") + m_node->find("a"), "absentabsent");
        QCOMPARE(m_node->count(metric::negativeHits), 1);
        QVERIFY(m_redis.call({{"KEYS", m_redis.key("l*")}}, 30s).value().items.empty());
        m_clock.advance(LocalCache::absentLifetime);
        QVERIFY(!m_node->resolver.cached("a"));
        QCOMPARE(m_node->find("a"), "absent");
        save("new");
        QCOMPARE(m_node->find("a"), "new");
    }

    void concurrentMissesShareOneRead() {
        save("old");
        std::atomic<int> answered = 0;
        m_node->stalls = true;
        for (int i = 0; i < 1000; ++i)
            m_node->resolver.resolve("a",
                                     [&](const auto& answer) { answered += destinationIn(answer) == "old"; });
        m_node->goOn.release();
        m_node->resolver.finish();
        QCOMPARE(answered.load(), 1000);
        QCOMPARE(m_node->count(metric::coalesced), 999);
        QCOMPARE(m_node->count(metric::primaryReads), 1);
    }

    void aSlowReaderCannotPutAnOldValueBack() {
        save("old");
        QByteArray before;
        QByteArray after;
        m_node->stalls = true;
        m_node->resolver.resolve("a", [&](const auto& answer) { before = destinationIn(answer); });
        QVERIFY(eventually([&] { return !m_node->stalls; }));
        save("new");
        m_node->resolver.resolve("a", [&](const auto& answer) { after = destinationIn(answer); });
        m_node->goOn.release();
        m_node->resolver.finish();
        QCOMPARE(before + ' ' + after + ' ' + m_node->find("a"), "old new new");
        QCOMPARE(m_node->count(metric::redisOutdated), withRedis() ? 1 : 0);
    }

    void aLateWriteReplacesNothingNewer() {
        save("old");
        const Resolution old = m_node->tiers.read("a").value();
        save("new");
        QCOMPARE(m_node->find("a"), "new");
        m_node->tiers.warm("a", old);
        QCOMPARE(m_node->find("a"), "new");
        const auto other = newNode();
        QCOMPARE(other->find("a"), "new");
        QCOMPARE(other->count(metric::redisHits), withRedis() ? 1 : 0);
    }

    void aFloorOutlivesItsRecord() {
        const Position first = save("old");
        const Resolution old = m_node->tiers.read("a").value();
        Position position = save("new");
        QVERIFY(m_node->cache.trusts("b", {.stamp = first}));
        for (std::size_t i = 0; i < 20 * Floors::capacity; ++i) {
            ++position.number;
            m_node->cache.invalidate(std::to_string(i), position);
        }
        QVERIFY(!m_node->cache.trusts("b", {.stamp = first}));
        QVERIFY(!m_node->cache.put("a", old));
        QVERIFY(m_node->cache.trusts("a", {.stamp = position}));
    }

    void aNewEpochVoidsEveryStamp() {
        save("old");
        QCOMPARE(m_node->find("a"), "old");
        QVERIFY(m_database.write([](Sql& sql) -> Result<void> {
            WAYPOST_CHECK(sql.execute("UPDATE links SET destination = 'restored'", {}));
            return changes::beginEpoch(sql, 0);
        }));
        m_node->cache.restartAt(m_database.lookUp(changes::head).value());
        QCOMPARE(m_node->find("a"), "restored");
    }

    void anEntryPastItsTtlIsServedWhileItIsReadAgain() {
        save("old");
        m_node->find("a");
        m_clock.advance(1h);
        QVERIFY(m_node->resolver.cached("a"));
        m_node->resolver.finish();
        QVERIFY(m_node->resolver.cached("a"));
        QCOMPARE(m_node->count(metric::staleHits), 1);
        m_clock.advance(2h);
        QVERIFY(!m_node->resolver.cached("a"));
    }

    void aScanStaysInBudgetAndSparesPopularLinks_data() {
        textTable({"scanned"}, {{"of cold links", "a"}, {"of unknown codes", "unknown"}});
    }
    void aScanStaysInBudgetAndSparesPopularLinks() {
        QFETCH(QString, scanned);
        save(QByteArray(200, 'x'));
        const Resolution link = m_node->tiers.read("a").value();
        const Resolution other = m_node->tiers.read(scanned.toStdString()).value();
        const auto popular = [](int i) { return "popular" + std::to_string(i); };
        for (int i = 0; i < 500; ++i) {
            m_node->cache.put(popular(i), link);
            QVERIFY(m_node->cache.find(popular(i)).value);
        }
        for (int i = 0; i < 30'000; ++i) {
            m_node->cache.put(std::to_string(i), other);
            QVERIFY(m_node->metrics.gauge(metric::cacheBytes) <= smallCache().cacheMemory);
        }
        QVERIFY(m_node->metrics.gauge(metric::cacheEntries) < smallCache().cacheMemory / 200);
        for (int i = 0; i < 500; ++i) QVERIFY(m_node->cache.find(popular(i)).value);
    }
};

QTEST_GUILESS_MAIN(CacheTest)
#include "CacheTest.moc"
