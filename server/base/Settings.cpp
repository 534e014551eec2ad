#include "server/base/Settings.h"

#include "server/base/Names.h"
#include "server/base/Units.h"

#include <QUrl>

namespace waypost {
namespace {

auto refuse(const QString& detail, const QString& key = {}) {
    return fail(ErrorKind::Invalid, "invalid_setting", detail, key);
}

template <class Value, class Parser> auto into(Value Settings::* member, Parser parse) {
    return [member, parse = std::move(parse)](Settings& settings, const QString& text) -> Result<void> {
        WAYPOST_TRY(settings.*member, parse(text));
        return {};
    };
}

template <class Enum> Result<Enum> parseChoice(const QString& text) {
    if (const auto value = fromName<Enum>(text.toLower())) return *value;
    return refuse(u'"' + text + "\" is not one of " + namesOf(Enum{}).join(", ") + u'.');
}

// For a setting that may be left empty, or that another word turns off.
template <class Value, class Parser>
auto intoIfSet(Value Settings::* member, Parser parse, QString unset = {}) {
    return into(member, [parse, unset = std::move(unset)](const QString& text) -> Result<Value> {
        if (text.compare(unset, Qt::CaseInsensitive) == 0) return Value();
        WAYPOST_TRY(auto value, parse(text));
        return Value(std::move(value));
    });
}

Result<double> parsePercentage(const QString& text) {
    bool isNumber = false;
    const double percent = text.endsWith(u'%') ? text.chopped(1).toDouble(&isNumber) : 0;
    if (isNumber && percent >= 0 && percent <= 100) return percent / 100;
    return refuse("It must be off, or a percentage from 0% to 100%, with its % sign.");
}

Result<QByteArray> parseHeaderText(const QString& text) {
    if (std::ranges::all_of(text, [](QChar c) { return c > u' ' && c <= u'~'; })) return text.toLatin1();
    return refuse("It goes into a header, so it may hold only ASCII letters, digits and punctuation.");
}

Result<QString> parsePath(const QString& text) {
    return text;
}

Result<int> parseCount(const QString& text) {
    const int count = text.toInt();
    return count > 0 ? Result<int>(count) : refuse("It must be a whole number, and at least 1.");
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
        {"tls.cert", "", "A PEM file with a certificate and its chain. With it, listen speaks HTTPS alone.",
         into(&Settings::tlsCertificate, parsePath)},
        {"tls.key", "", "A PEM file with that certificate's key.", into(&Settings::tlsKey, parsePath)},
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
        {"mail.url", "",
         "An smtp:// or smtps:// server, or the https:// address of a Resend-style API. Without it no mail "
         "is sent.",
         intoIfSet(&Settings::mailUrl, MailUrl::parse)},
        {"mail.from", "", "The sender's address, with a name before it if you like.",
         intoIfSet(&Settings::mailFrom, Sender::parse)},
        {"mail.api_key", "", "The key of the API in mail.url.", into(&Settings::mailApiKey, parseHeaderText)},
        {"mail.expiry_notice", "3d", "How long before a link expires its owner is told, or off.",
         intoIfSet(&Settings::expiryNotice, parseLifetime, "off")},
        {"outbox.retry_base", "5s",
         "The wait before the first retry of a mail or a webhook. It doubles, up to an hour.",
         into(&Settings::retryBase, parseLifetime)},
        {"outbox.timeout", "15s", "The longest that one attempt to deliver may take.",
         into(&Settings::deliveryTimeout, parseLifetime)},
        {"outbound.allow", "", "Private address ranges that webhooks may reach.",
         into(&Settings::outboundAllowed, parseRanges)},
        {"alerts.delay", "5s",
         "How long an alert must last, or be over, before it is sent by mail and webhook.",
         into(&Settings::alertDelay, parseDuration)},
        {"alerts.replica_lag", "5s", "Alert when a replica is further behind than this, or off.",
         intoIfSet(&Settings::alertReplicaLag, parseDuration, "off")},
        {"alerts.node_silence", "5s",
         "Alert when a node has lost its lease and been silent this long, or off.",
         intoIfSet(&Settings::alertNodeSilence, parseDuration, "off")},
        {"alerts.hit_rate", "50%",
         "Alert when a warm cache answers fewer than this of 30 s of visits, or off.",
         intoIfSet(&Settings::alertHitRate, parsePercentage, "off")},
        {"alerts.error_rate", "5%", "Alert when more than this of 30 s of answers are 5xx, or off.",
         intoIfSet(&Settings::alertErrorRate, parsePercentage, "off")},
        {"alerts.outbox_age", "15m", "Alert when a mail or a webhook has waited this long, or off.",
         intoIfSet(&Settings::alertOutboxAge, parseDuration, "off")},
        {"alerts.disk_free", "500MB", "Alert when SQLite's disk has less room than this, or off.",
         intoIfSet(&Settings::alertDiskFree, parseByteSize, "off")},
        {"analytics.country_header", "CF-IPCountry",
         "The header in which a trusted proxy names a visitor's country.",
         into(&Settings::countryHeader, parseHeaderText)},
        {"backup.interval", "1d", "How often SQLite is backed up to the data folder, or off.",
         intoIfSet(&Settings::backupInterval, parseLifetime, "off")},
        {"backup.keep", "7", "How many backups of each kind are kept.",
         into(&Settings::backupsKept, parseCount)},
        {"log.level", "info", "The least severe log lines that are written: debug, info, warning or error.",
         into(&Settings::logLevel, parseChoice<LogLevel>)},
    };
    return specs;
}

Result<void> Settings::check() const {
    if (!replicaUrls.isEmpty() && databaseUrl.isEmpty())
        return refuse("database.replicas needs database.url: a SQLite file has no replicas.",
                      "database.replicas");
    if (tlsCertificate.isEmpty() != tlsKey.isEmpty())
        return refuse("HTTPS needs both tls.cert and tls.key.",
                      tlsKey.isEmpty() ? QString("tls.key") : QString("tls.cert"));
    if (mailUrl && !mailFrom)
        return refuse("mail.url needs mail.from, the address that mail is sent from.", "mail.from");
    if (mailUrl && mailUrl->isApi && mailApiKey.isEmpty())
        return refuse("An API in mail.url needs mail.api_key.", "mail.api_key");
    return {};
}

Settings Settings::defaults() {
    Settings settings;
    for (const SettingSpec& spec : settingSpecs())
        if (!spec.apply(settings, spec.defaultValue))
            qFatal("The default of %s is invalid", qUtf8Printable(spec.key));
    return settings;
}

} // namespace waypost
