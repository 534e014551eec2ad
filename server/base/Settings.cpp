#include "server/base/Settings.h"

#include "server/base/Names.h"
#include "server/base/Units.h"

#include <QUrl>

namespace waypost {
namespace {

auto refuse(const QString& detail) {
    return fail(ErrorKind::Invalid, "invalid_setting", detail);
}

template <class Value, class Parser> auto into(Value Settings::* member, Parser parse) {
    return [member, parse](Settings& settings, const QString& text) -> Result<void> {
        WAYPOST_TRY(settings.*member, parse(text));
        return {};
    };
}

template <class Enum> Result<Enum> parseChoice(const QString& text) {
    if (const auto value = fromName<Enum>(text.toLower())) return *value;
    return refuse(u'"' + text + "\" is not one of " + namesOf(Enum{}).join(", ") + u'.');
}

// For a setting that may be left empty.
template <class Value, class Parser> auto intoIfSet(Value Settings::* member, Parser parse) {
    return into(member, [parse](const QString& text) -> Result<Value> {
        if (text.isEmpty()) return Value();
        WAYPOST_TRY(auto value, parse(text));
        return Value(std::move(value));
    });
}

Result<QString> parseNodeId(const QString& text) {
    if (text.size() > 100 || !std::ranges::all_of(text, [](QChar c) { return c.isPrint(); }))
        return refuse("It must be one line of at most 100 characters.");
    return text;
}

Result<std::vector<AddressRange>> parseRanges(const QString& text) {
    std::vector<AddressRange> ranges;
    for (const QString& item : text.split(u',', Qt::SkipEmptyParts)) {
        WAYPOST_TRY(ranges.emplace_back(), AddressRange::parse(item.trimmed()));
    }
    return ranges;
}

Result<QString> parseBaseUrl(const QString& text) {
    if (text.isEmpty()) return text;
    const QUrl url(text, QUrl::StrictMode);
    if (!url.isValid() || (url.scheme() != "http" && url.scheme() != "https") || url.host().isEmpty() ||
        !url.userInfo().isEmpty() || url.hasQuery() || url.hasFragment())
        return refuse("It must be an http or https URL without credentials, query or fragment, like "
                      "https://go.example.org.");
    QString encoded = url.toString(QUrl::FullyEncoded);
    while (encoded.endsWith(u'/')) encoded.chop(1);
    return encoded;
}

Result<Duration> parseLifetime(const QString& text) {
    WAYPOST_TRY(const Duration duration, parseDuration(text));
    if (duration <= Duration::zero()) return refuse("It must be at least 1ms.");
    return duration;
}

Result<qint64> parseCacheMemory(const QString& text) {
    WAYPOST_TRY(const qint64 bytes, parseByteSize(text));
    if (bytes < (1 << 20)) return refuse("It must be at least 1MB.");
    return bytes;
}

} // namespace

const std::vector<SettingSpec>& settingSpecs() {
    static const std::vector<SettingSpec> specs{
        {"listen", "127.0.0.1:8080", "Address and port for visitors and the API. Port 0 picks a free one.",
         into(&Settings::listen, Endpoint::parse)},
        {"base_url", "",
         "What short URLs start with. By default from listen, or from the machine's name if listen is a "
         "wildcard.",
         into(&Settings::baseUrl, parseBaseUrl)},
        {"trusted_proxies", "", "Address ranges whose X-Forwarded-For is believed, read from the right.",
         into(&Settings::trustedProxies, parseRanges)},
        {"node.id", "", "This node's name. By default the host name and port.",
         into(&Settings::nodeId, parseNodeId)},
        {"node.drain_time", "",
         "How long a stopping node goes on serving while /readyz says 503. By default 2s on PostgreSQL, and "
         "none on SQLite.",
         intoIfSet(&Settings::drainTime, parseDuration)},
        {"codes.strategy", "counter", "How codes are made: counter, random or snowflake.",
         into(&Settings::codeStrategy, parseChoice<CodeStrategy>)},
        {"database.url", "", "A libpq postgresql:// URL. By default a SQLite file in the data folder.",
         intoIfSet(&Settings::databaseUrl, parsePostgresUrl)},
        {"database.replicas", "", "The URLs of read replicas of database.url.",
         into(&Settings::replicaUrls, parsePostgresUrls)},
        {"redis.url", "", "A redis:// or rediss:// URL, for a cache and limits that nodes share.",
         intoIfSet(&Settings::redis, RedisUrl::parse)},
        {"cache.ttl", "1h", "How long a cached link is served before it is read again.",
         into(&Settings::cacheTtl, parseLifetime)},
        {"cache.stale_limit", "1h",
         "How much longer a cached link may be served while it can't be read again.",
         into(&Settings::cacheStaleLimit, parseDuration)},
        {"cache.memory", "256MB", "The most memory that the local cache takes.",
         into(&Settings::cacheMemory, parseCacheMemory)},
        {"limits.create", "100/1m", "Links that an account may make, or off.",
         into(&Settings::createLimit, parseRate)},
        {"limits.miss", "600/1m", "Unknown codes that an address may ask for, or off.",
         into(&Settings::missLimit, parseRate)},
        {"limits.auth", "20/1m", "Wrong keys that an address may send, or off.",
         into(&Settings::authLimit, parseRate)},
        {"limits.algorithm", "token_bucket", "How limits count: token_bucket, fixed_window or sliding_log.",
         into(&Settings::limitAlgorithm, parseChoice<LimitAlgorithm>)},
        {"limits.on_redis_failure", "local",
         "What limits.create does while Redis is down: local (each node enforces its share), deny or allow.",
         into(&Settings::onRedisFailure, parseChoice<OnRedisFailure>)},
        {"limits.redis_url", "", "A Redis of their own for the limits' counters. By default redis.url.",
         intoIfSet(&Settings::limitsRedis, RedisUrl::parse)},
        {"log.level", "info", "The least severe log lines that are written: debug, info, warning or error.",
         into(&Settings::logLevel, parseChoice<LogLevel>)},
    };
    return specs;
}

Settings Settings::defaults() {
    Settings settings;
    for (const SettingSpec& spec : settingSpecs())
        if (!spec.apply(settings, spec.defaultValue))
            qFatal("The default of %s is invalid", qUtf8Printable(spec.key));
    return settings;
}

} // namespace waypost
