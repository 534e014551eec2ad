#include "server/base/Names.h"
#include "server/limiter/LocalBuckets.h"
#include "server/limiter/RedisBuckets.h"
#include "tests/support/Crowd.h"
#include "tests/support/Fixtures.h"
#include "tests/support/RedisServer.h"
#include "tests/support/TestClock.h"

#include <QTest>

#include <future>

using namespace waypost;
using namespace waypost::limiting;
using namespace waypost::test;
using namespace std::chrono_literals;

namespace {

// Redis's clock can't be pushed ahead, so the times in its buckets are pushed back.
constexpr const char* ageingScript =
    "for _, key in ipairs(redis.call('KEYS', '*:limit:*:miss:*')) do "
    "  if redis.call('TYPE', key).ok == 'hash' then redis.call('HINCRBY', key, 'at', -ARGV[1]) "
    "  else for i, at in ipairs(redis.call('LRANGE', key, 0, -1)) do "
    "    redis.call('LSET', key, i - 1, at - ARGV[1]) end end end";

// With the times in hours, which the real time that passes does not alter.
QString describe(const Verdict& verdict) {
    const auto hours = [](Duration time) { return std::chrono::round<std::chrono::hours>(time).count(); };
    return QString("%1 %2 %3 %4")
        .arg(verdict.granted)
        .arg(verdict.remaining)
        .arg(hours(verdict.resetIn))
        .arg(hours(verdict.retryIn));
}

} // namespace

// Each algorithm, in this process and in Redis.
class BucketsTest : public QObject {
    Q_OBJECT

    RedisServer m_server;
    TestClock m_clock;
    Gauge m_up;
    Logger m_log{m_clock, LogLevel::Error, Logger::toStandardError};
    redis::Redis m_redis{RedisUrl::parse(m_server.url()).value(), "redis", m_up, m_clock, m_log};
    std::unique_ptr<Buckets> m_buckets;

    static bool inRedis() {
        QFETCH_GLOBAL(QString, place);
        return place == "redis";
    }

    Verdict take(Rate rate, qint64 cost, const QString& caller = "a") {
        const auto promise = std::make_shared<std::promise<Result<Verdict>>>();
        m_buckets->take({api::Policy::Miss, caller}, rate, cost,
                        [promise](const Result<Verdict>& verdict) { promise->set_value(verdict); });
        const auto verdict = promise->get_future().get();
        if (!verdict) qFatal("%s", qUtf8Printable(verdict.error().detail));
        return *verdict;
    }

    void letPass(Duration time) {
        m_clock.advance(time);
        if (inRedis())
            QCOMPARE(m_server.command(
                         {"EVAL", QString::fromLatin1(ageingScript), "0", QString::number(time.count())}),
                     "");
    }

private slots:
    void initTestCase_data() {
        QList<QStringList> rows;
        for (const QString& place : QStringList{"process", "redis"})
            for (const QString& name : namesOf(LimitAlgorithm{}))
                rows << QStringList{name + " in " + place, place, name};
        textTable({"place", "algorithm"}, rows);
    }

    void init() {
        QFETCH_GLOBAL(QString, algorithm);
        const LimitAlgorithm chosen = fromName<LimitAlgorithm>(algorithm).value();
        if (inRedis()) {
            QCOMPARE(m_server.command({"FLUSHALL"}), "OK");
            m_buckets = std::make_unique<RedisBuckets>(chosen, m_redis);
        } else {
            m_buckets = std::make_unique<LocalBuckets>(chosen, m_clock);
        }
    }

    // Four in eight hours. A step is a cost, or a time that passes. The last verdict is compared:
    // granted, remaining, hours until it is whole, hours until one more is allowed.
    void verdicts_data() {
        textTable({"steps", "token_bucket", "fixed_window", "sliding_log"},
                  {{"a look spends nothing", "0 0", "0 4 0 0", "0 4 0 0", "0 4 0 0"},
                   {"the first", "1", "1 3 2 0", "1 3 8 0", "1 3 8 0"},
                   {"the last", "3 1", "1 0 8 2", "1 0 8 8", "1 0 8 8"},
                   {"one too many", "4 1", "0 0 8 2", "0 0 8 8", "0 0 8 8"},
                   {"a part is granted", "2 3", "2 0 8 2", "2 0 8 8", "2 0 8 8"},
                   {"some is given back", "4 -3", "-3 3 2 0", "-3 3 8 0", "-3 3 8 0"},
                   {"giving back earns no credit", "1 -3 9", "4 0 8 2", "4 0 8 8", "4 0 8 8"},
                   {"refusals don't extend the wait", "4 1h 1 9 1", "0 0 7 1", "0 0 7 7", "0 0 7 7"},
                   {"nor are they owed", "4 1h 9 7h 4", "4 0 8 2", "4 0 8 8", "4 0 8 8"},
                   {"half the period later", "4 4h 4", "2 0 8 2", "0 0 4 4", "0 0 4 4"},
                   {"across a window's edge", "1 7h 3 1h 4", "1 0 7 1", "4 0 8 8", "1 0 8 7"},
                   {"idling saves nothing up", "1 99h 9", "4 0 8 2", "4 0 8 8", "4 0 8 8"}});
    }
    void verdicts() {
        QFETCH_GLOBAL(QString, algorithm);
        QFETCH(QString, steps);
        Verdict last;
        for (const QString& step : steps.split(u' ')) {
            if (const auto time = parseDuration(step))
                letPass(*time);
            else
                last = take({4, 8h}, step.toInt());
        }
        QTEST(describe(last), qPrintable(algorithm));
        QCOMPARE(take({4, 8h}, 0, "another").remaining, 4);
    }

    void aLoweredLimitHoldsAtOnce() {
        take({8, 8h}, 6);
        const Verdict verdict = take({4, 8h}, 1);
        QCOMPARE(verdict.granted, 0);
        QCOMPARE(verdict.remaining, 0);
        letPass(verdict.retryIn);
        QCOMPARE(take({4, 8h}, 1).granted, 1);
    }

    void racersGetTheLimitAndNoMore() {
        std::atomic<qint64> granted = 0;
        Crowd(8, [&](int) {
            for (int i = 0; i < 50; ++i) granted += take({100, 720h}, 1).granted;
            return false;
        }).wait();
        QCOMPARE(granted.load(), 100);
    }

    void aBucketThatIsWholeAgainIsForgotten() {
        QCOMPARE(take({2, 100ms}, 3).granted, 2);
        QVERIFY(eventually([&] { return m_buckets->live().value().empty(); }));
        if (inRedis()) QVERIFY(eventually([&] { return m_server.command({"KEYS", "*:limit:*"}).isEmpty(); }));
        QCOMPARE(take({2, 100ms}, 3).granted, 2);
    }

    void theThousandFurthestFromWholeAreListed() {
        take({4, 99h}, 4, "2001:db8::/64");
        for (int i = 0; i < 1100; ++i) take({4, 8h}, 1, QString::number(i));
        const auto live = m_buckets->live().value();
        QCOMPARE(std::ssize(live), 1000);
        QCOMPARE(live.front().text(), "miss:2001:db8::/64");
    }

    // Redis has a bound of its own, and may drop any key that expires.
    void memoryIsBounded() {
        constexpr Rate rate{1, 8h};
        take(rate, 1, "quiet");
        const int callers = inRedis() ? 100 : static_cast<int>(LocalBuckets::maxBytes / 200);
        int grantedToBusy = 0;
        for (int i = 0; i < callers; ++i) {
            take(rate, 1, QString::number(i));
            if (i % 50 == 0) grantedToBusy += take(rate, 1, "busy").granted;
        }
        QCOMPARE(grantedToBusy, 1);
        if (inRedis())
            QVERIFY(QString::fromUtf8(m_server.command({"INFO", "keyspace"}))
                        .contains(QRegularExpression(R"(keys=(10\d),expires=\1,)")));
        else
            QCOMPARE(take(rate, 1, "quiet").granted, 1);
    }
};

QTEST_GUILESS_MAIN(BucketsTest)
#include "BucketsTest.moc"
