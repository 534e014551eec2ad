#include "server/base/Csv.h"
#include "server/base/Metrics.h"
#include "server/base/SettingsSources.h"
#include "server/base/Units.h"
#include "tests/support/Fixtures.h"

#include <QTemporaryDir>
#include <QTest>

using namespace waypost;
using namespace waypost::test;
using namespace std::chrono_literals;

namespace {

// Each source may be empty. `variable` is NAME=VALUE.
Result<Settings> settingsFrom(const QString& file, const QString& variable, const QString& flags) {
    const QTemporaryDir folder;
    if (!file.isEmpty()) writeFile(folder.filePath("waypost.toml"), file.toUtf8());
    SettingsSources sources{.dataDir = folder.path(), .assignments = flags.split(u' ', Qt::SkipEmptyParts)};
    if (!variable.isEmpty())
        sources.environment.insert(variable.section(u'=', 0, 0), variable.section(u'=', 1));
    return loadSettings(sources);
}

} // namespace

class BaseTest : public QObject {
    Q_OBJECT

private slots:
    void times_data() {
        const QString refused = "invalid_time";
        textTable({"text", "expected"},
                  {{"a date is midnight in UTC", "2031-01-01", "2031-01-01T00:00:00Z"},
                   {"an offset east", "2031-01-01T01:30:00+02:00", "2030-12-31T23:30:00Z"},
                   {"an offset west", "2031-01-01T09:30:00-03:30", "2031-01-01T13:00:00Z"},
                   {"a fraction", "2031-01-01T09:30:00.5Z", "2031-01-01T09:30:00.500Z"},
                   {"finer fractions are cut", "2031-01-01T09:30:00.123999Z", "2031-01-01T09:30:00.123Z"},
                   {"lower case", "2031-01-01t09:30:00z", "2031-01-01T09:30:00Z"},
                   {"a leap day", "2032-02-29", "2032-02-29T00:00:00Z"},
                   {"before 1970", "1969-12-31T23:59:59.250Z", "1969-12-31T23:59:59.250Z"},
                   {"no offset", "2031-01-01T09:30:00", refused},
                   {"no such day", "2031-02-29", refused},
                   {"no such hour", "2031-01-01T24:00:00Z", refused},
                   {"past the year 9999", "9999-12-31T23:00:00-02:00", refused},
                   {"words", "tomorrow", refused}});
    }
    void times() {
        QFETCH(QString, text);
        const auto time = parseTime(text);
        QTEST(time ? formatTime(*time) : time.error().code, "expected");
    }

    void timesCountFrom1970() {
        QCOMPARE(toMs(parseTime("2001-09-09T01:46:40Z").value()), 1'000'000'000'000);
    }

    void amounts_data() {
        textTable({"text", "milliseconds", "bytes"}, {{"milliseconds", "500ms", "500", "refused"},
                                                      {"seconds", "90s", "90000", "refused"},
                                                      {"minutes", "15m", "900000", "refused"},
                                                      {"part of an hour", "1.5h", "5400000", "refused"},
                                                      {"days", "7d", "604800000", "refused"},
                                                      {"kilobytes", "64KB", "refused", "65536"},
                                                      {"any case, a space", "256 mb", "refused", "268435456"},
                                                      {"beyond 32 bits", "8GiB", "refused", "8589934592"},
                                                      {"no unit", "10", "refused", "refused"},
                                                      {"no number", "s", "refused", "refused"},
                                                      {"negative", "-1s", "refused", "refused"},
                                                      {"too long", "999999999999d", "refused", "refused"},
                                                      {"too large", "999999999999GB", "refused", "refused"}});
    }
    void amounts() {
        QFETCH(QString, text);
        const auto duration = parseDuration(text);
        const auto size = parseByteSize(text);
        QTEST(duration ? QString::number(duration->count()) : QString("refused"), "milliseconds");
        QTEST(size ? QString::number(*size) : QString("refused"), "bytes");
    }

    void rates_data() {
        textTable({"text", "expected"}, {{"the usual form", "100/1m", "100 in 60000"},
                                         {"a bare unit", "5/s", "5 in 1000"},
                                         {"the largest", "1000000/30d", "1000000 in 2592000000"},
                                         {"off, in any case", "Off", "off"},
                                         {"nothing", "", "invalid_rate"},
                                         {"no period", "100", "invalid_rate"},
                                         {"no unit", "100/60", "invalid_rate"},
                                         {"none at all", "0/1m", "invalid_rate"},
                                         {"a fraction", "1.5/1m", "invalid_rate"},
                                         {"in no time", "1/0s", "invalid_rate"},
                                         {"too many", "1000001/1m", "invalid_rate"},
                                         {"too long", "1/31d", "invalid_rate"}});
    }
    void rates() {
        QFETCH(QString, text);
        const auto describe = [](std::optional<Rate> rate) {
            return rate ? QString("%1 in %2").arg(rate->count).arg(rate->period.count()) : QString("off");
        };
        const auto rate = parseRate(text);
        QTEST(rate ? describe(*rate) : rate.error().code, "expected");
    }

    void ranges_data() {
        const QString refused = "invalid_address";
        textTable({"text", "expected"}, {{"one address", "203.0.113.9", "203.0.113.9"},
                                         {"host bits are dropped", "10.200.2.3/9", "10.128.0.0/9"},
                                         {"all of IPv4", "0.0.0.0/0", "0.0.0.0/0"},
                                         {"all of IPv6", "::/0", "::/0"},
                                         {"IPv6", "2001:DB8:0:1::5/48", "2001:db8::/48"},
                                         {"mapped IPv4", "::ffff:10.1.2.3/104", "10.0.0.0/8"},
                                         {"a short form", "10.1", refused},
                                         {"a name", "localhost", refused},
                                         {"no length", "10.0.0.0/", refused},
                                         {"a negative length", "10.0.0.0/-1", refused},
                                         {"too long for IPv4", "10.0.0.0/33", refused},
                                         {"too long for IPv6", "::/129", refused}});
    }
    void ranges() {
        QFETCH(QString, text);
        const auto range = AddressRange::parse(text);
        QTEST(range ? range->toString() : range.error().code, "expected");
    }

    void redisUrls_data() {
        textTable(
            {"text", "expected"},
            {{"a host alone", "redis://cache", "cache:6379|0||||plain"},
             {"every part", "rediss://me:p%40%2F%25@cache:7/3?cacert=/a%20b", "cache:7|3|me|p@/%|/a b|tls"},
             {"a password alone", "redis://:word@cache/", "cache:6379|0||word||plain"},
             {"a lone word is the password", "redis://a%3Ab@cache", "cache:6379|0||a:b||plain"},
             {"IPv6", "redis://[::1]:7", "[::1]:7|0||||plain"}});
    }
    void redisUrls() {
        QFETCH(QString, text);
        const RedisUrl url = RedisUrl::parse(text).value();
        const QStringList parts{url.address(),
                                QString::number(url.database),
                                QString::fromUtf8(url.user),
                                QString::fromUtf8(url.password),
                                url.caFile,
                                url.tls ? QString("tls") : QString("plain")};
        QTEST(parts.join(u'|'), "expected");
    }

    void replicasAreSplitBetweenUrlsAndNotBetweenHosts() {
        QCOMPARE(parsePostgresUrls("postgresql://a:1,b:2/links , postgres://c/links,").value(),
                 (QStringList{"postgresql://a:1,b:2/links", "postgres://c/links"}));
    }

    void aBadUrlIsRefusedWithoutItsPassword_data() {
        textTable({"key", "url"},
                  {{"another scheme", "redis.url", "http://:s3cret@cache"},
                   {"no host", "redis.url", "redis://:s3cret@"},
                   {"a stray slash", "redis.url", "redis://me:12/s3cret@cache"},
                   {"a stray hash", "redis.url", "redis://me:12#s3cret@cache"},
                   {"a stray percent sign", "redis.url", "redis://:s3cret%@cache"},
                   {"a database by name", "redis.url", "redis://:s3cret@cache/links"},
                   {"an authority without TLS", "redis.url", "redis://:s3cret@cache?cacert=ca.pem"},
                   {"an unknown parameter", "limits.redis_url", "rediss://cache?password=s3cret"},
                   {"not PostgreSQL", "database.url", "mysql://me:s3cret@db/links"},
                   {"a stray at sign", "database.url", "postgresql://me:a@s3cret@db/links"},
                   {"a slash in a password", "database.url", "postgresql://me:s3cret/a@db/links"},
                   {"the second replica", "database.replicas", "postgres://a/l,postgres://me:s3cret/@b/l"},
                   {"a misspelt key", "redis.uri", "redis://:s3cret@cache"},
                   {"the wrong key", "limits.algorithm", "redis://:s3cret@cache"}});
    }
    void aBadUrlIsRefusedWithoutItsPassword() {
        QFETCH(QString, key);
        QFETCH(QString, url);
        for (const auto& settings :
             {settingsFrom({}, {}, key + u'=' + url), settingsFrom(key + " = '" + url + u'\'', {}, {})}) {
            QVERIFY(!settings);
            const QString& detail = settings.error().detail;
            QVERIFY2(detail.contains(key) && !detail.contains("s3cret"), qUtf8Printable(detail));
        }
    }

    void settingsPrecedence_data() {
        const QString file = "[cache]\nttl = \"1s\"";
        textTable({"file", "variable", "flags", "expected"},
                  {{"the default", "", "", "", "3600000"},
                   {"the file beats it", file, "", "", "1000"},
                   {"a dotted key after a byte order mark", "\ufeffcache.ttl = \"1s\"", "", "", "1000"},
                   {"the environment beats the file", file, "WAYPOST_CACHE_TTL=2s", "", "2000"},
                   {"a flag beats both", file, "WAYPOST_CACHE_TTL=2s", "cache.ttl=3s", "3000"},
                   {"the last flag wins", "", "", "cache.ttl=3s cache.ttl=4s", "4000"},
                   {"other programs' variables pass", file, "WAYPOST_PORT=tcp://10.0.0.1:80", "", "1000"}});
    }
    void settingsPrecedence() {
        QFETCH(QString, file);
        QFETCH(QString, variable);
        QFETCH(QString, flags);
        const auto settings = settingsFrom(file, variable, flags);
        QTEST(settings ? QString::number(settings->cacheTtl.count()) : settings.error().detail, "expected");
    }

    void badSettingsAreNamed_data() {
        textTable(
            {"file", "variable", "flags", "pattern"},
            {{"unknown in a flag", "", "", "cache.tll=1s", "cache.tll.*command line"},
             {"unknown in the file", "\ncolour = 1", "", "", "colour.*waypost.toml, line 2"},
             {"unknown variable", "", "WAYPOST_CACHE_TLL=1s", "", "WAYPOST_CACHE_TLL"},
             {"no value", "", "", "cache.ttl", "KEY=VALUE"},
             {"not TOML", "cache.ttl = 1h", "", "", "waypost.toml, line 1.*quotes"},
             {"bad duration", "", "WAYPOST_CACHE_TTL=soon", "", "cache.ttl.*WAYPOST_CACHE_TTL.*soon"},
             {"bad though overridden", "cache.ttl = 5", "", "cache.ttl=1s", "cache.ttl.*line 1"},
             {"no lifetime", "", "", "cache.ttl=0s", "cache.ttl.*at least"},
             {"too little memory", "", "", "cache.memory=1KB", "cache.memory.*at least"},
             {"bad choice", "", "", "codes.strategy=dice", "codes.strategy.*counter, random, snowflake"},
             {"bad port", "", "", "listen=127.0.0.1:65536", "listen.*65536"},
             {"base URL with a query", "", "", "base_url=https://go.example/?a", "base_url.*query"}});
    }
    void badSettingsAreNamed() {
        QFETCH(QString, file);
        QFETCH(QString, variable);
        QFETCH(QString, flags);
        QFETCH(QString, pattern);
        const auto settings = settingsFrom(file, variable, flags);
        QVERIFY(!settings);
        const QString detail = settings.error().detail;
        QVERIFY2(detail.contains(QRegularExpression(pattern)), qUtf8Printable(detail));
    }

    void aNamedSettingsFileMustExist() {
        const QTemporaryDir folder;
        const SettingsSources sources{.dataDir = folder.path(), .configFile = folder.filePath("other.toml")};
        QVERIFY(!loadSettings(sources));
        writeFile(sources.configFile, "base_url = 'https://go.example/s/'");
        QCOMPARE(loadSettings(sources).value().baseUrl, "https://go.example/s");
    }

    void theManualListsEverySetting() {
        QStringList expected;
        for (const SettingSpec& spec : settingSpecs())
            expected << QString("| `%1` | %2 | %3 |")
                            .arg(spec.key,
                                 spec.defaultValue.isEmpty() ? QString() : u'`' + spec.defaultValue + u'`',
                                 spec.meaning)
                            .simplified();
        const QString manual = QString::fromUtf8(readFile(sourcePath("docs/settings.md")));
        const QStringList table =
            manual.section("## All settings", 1).section("\n## ", 0, 0).split(u'\n').filter("| `");
        for (const QString& row : std::as_const(expected))
            QVERIFY2(table.contains(row), qUtf8Printable("docs/settings.md lacks this row:\n" + row));
        QCOMPARE(table, expected);
    }

    void percentilesAreMillisecondsWithinAnEighth_data() {
        QTest::addColumn<qint64>("stepNs");
        QTest::newRow("microseconds") << qint64{100};
        QTest::newRow("milliseconds") << qint64{100'000};
        QTest::newRow("seconds") << qint64{50'000'000};
    }
    void percentilesAreMillisecondsWithinAnEighth() {
        QFETCH(qint64, stepNs);
        Histogram histogram;
        for (int i = 1; i <= 1000; ++i) histogram.record(std::chrono::nanoseconds(i * stepNs));
        QCOMPARE(histogram.sum().count(), 500'500 * stepNs);
        for (const double fraction : {0.5, 0.9, 0.99}) {
            const double exact = fraction * 1000 * static_cast<double>(stepNs) / 1e6;
            const double reported = Histogram::percentileMs(histogram.counts(), fraction).value_or(-1);
            QVERIFY2(std::abs(reported - exact) <= exact / 8, qPrintable(QString::number(reported)));
        }
    }

    void aHistogramTakesNothingAndExtremes() {
        Histogram histogram;
        QVERIFY(!Histogram::percentileMs(histogram.counts(), 0.5));
        histogram.record(-1s);
        histogram.record(24h);
        QCOMPARE(histogram.counts().front(), 1U);
        QCOMPARE(histogram.counts().back(), 1U);
    }

    void csvCells_data() {
        textTable({"cell", "guarded", "written"},
                  {{"plain text", "caf\u00e9 a=b", "caf\u00e9 a=b", "caf\u00e9 a=b"},
                   {"empty", "", "", ""},
                   {"a comma", "a,b", "a,b", "\"a,b\""},
                   {"a semicolon", "a;=b", "a;=b", "\"a;=b\""},
                   {"a quote", "a\"b", "a\"b", R"("a""b")"},
                   {"a line break", "a\nb", "a\nb", "\"a\nb\""},
                   {"a formula", "=SUM(1,2)", "'=SUM(1,2)", "\"'=SUM(1,2)\""},
                   {"a plus", "+1", "'+1", "'+1"},
                   {"a minus", "-1", "'-1", "'-1"},
                   {"an at sign", "@a", "'@a", "'@a"},
                   {"a tab first", "\t=1", "'\t=1", "\"'\t=1\""},
                   {"one that looks guarded", "'=1", "''=1", "''=1"},
                   {"an ordinary apostrophe", "'tis", "'tis", "'tis"}});
    }
    void csvCells() {
        QFETCH(QString, cell);
        QFETCH(QString, guarded);
        QFETCH(QString, written);
        QCOMPARE(csvLine({"x", cell}), "x," + written.toUtf8() + "\r\n");
        QCOMPARE(withoutFormulaGuard(guarded), cell);
    }
};

QTEST_GUILESS_MAIN(BaseTest)
#include "BaseTest.moc"
