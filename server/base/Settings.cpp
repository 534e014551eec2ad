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

Result<QString> parseText(const QString& text) {
    return text;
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
        {"node.id", "", "This node's name. By default the host name and port.",
         into(&Settings::nodeId, parseText)},
        {"codes.strategy", "counter", "How codes are made: counter, random or snowflake.",
         into(&Settings::codeStrategy, parseChoice<CodeStrategy>)},
        {"cache.ttl", "1h", "How long a cached link is served before it is read again.",
         into(&Settings::cacheTtl, parseLifetime)},
        {"cache.stale_limit", "1h",
         "How much longer a cached link may be served while it can't be read again.",
         into(&Settings::cacheStaleLimit, parseDuration)},
        {"cache.memory", "256MB", "The most memory that the local cache takes.",
         into(&Settings::cacheMemory, parseCacheMemory)},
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
