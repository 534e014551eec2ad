#pragma once

#include "server/base/Address.h"
#include "server/base/BackendUrls.h"
#include "server/base/Endpoint.h"
#include "server/base/Logger.h"
#include "server/base/MailSettings.h"
#include "server/base/Units.h"

#include <functional>
#include <vector>

namespace waypost {

enum class CodeStrategy : std::uint8_t { Counter, Random, Snowflake };

inline QStringList namesOf(CodeStrategy /*tag*/) {
    return {"counter", "random", "snowflake"};
}

enum class LimitAlgorithm : std::uint8_t { TokenBucket, FixedWindow, SlidingLog };

inline QStringList namesOf(LimitAlgorithm /*tag*/) {
    return {"token_bucket", "fixed_window", "sliding_log"};
}

enum class OnRedisFailure : std::uint8_t { Local, Deny, Allow };

inline QStringList namesOf(OnRedisFailure /*tag*/) {
    return {"local", "deny", "allow"};
}

struct Settings {
    Endpoint listen;
    QString baseUrl;                   // without a trailing slash; empty to derive it from `listen`
    QString nodeId;                    // empty to derive it
    std::optional<Duration> drainTime; // empty to derive it
    std::vector<AddressRange> trustedProxies;
    QString tlsCertificate; // a file; empty for plain HTTP
    QString tlsKey;
    CodeStrategy codeStrategy{};
    QString databaseUrl; // empty for SQLite
    QStringList replicaUrls;
    std::optional<RedisUrl> redis;
    Duration cacheTtl{};
    Duration cacheStaleLimit{};
    qint64 cacheMemory = 0;
    std::optional<Rate> createLimit; // each is empty when off
    std::optional<Rate> missLimit;
    std::optional<Rate> authLimit;
    LimitAlgorithm limitAlgorithm{};
    OnRedisFailure onRedisFailure{};
    std::optional<RedisUrl> limitsRedis; // empty to use `redis`
    std::optional<MailUrl> mailUrl;
    std::optional<Sender> mailFrom;
    QByteArray mailApiKey;
    std::optional<Duration> expiryNotice;
    Duration retryBase{};
    Duration deliveryTimeout{};
    std::vector<AddressRange> outboundAllowed;
    Duration alertDelay{};
    std::optional<Duration> alertReplicaLag; // each is empty when off
    std::optional<Duration> alertNodeSilence;
    std::optional<double> alertHitRate; // from 0 to 1
    std::optional<double> alertErrorRate;
    std::optional<Duration> alertOutboxAge;
    std::optional<qint64> alertDiskFree;
    QByteArray countryHeader;
    std::optional<Duration> backupInterval; // empty when off
    int backupsKept = 0;
    LogLevel logLevel{};

    static Settings defaults();
    // Fails, naming a key, where settings that are each valid don't fit together.
    [[nodiscard]] Result<void> check() const;
};

// One row of the table that drives flags, the environment, the file, --help and the docs.
struct SettingSpec {
    QString key;
    QString defaultValue; // empty where there is none, or where it is derived
    QString meaning;
    std::function<Result<void>(Settings&, const QString& text)> apply;

    [[nodiscard]] QString environmentName() const { return "WAYPOST_" + key.toUpper().replace(u'.', u'_'); }
};

const std::vector<SettingSpec>& settingSpecs();

} // namespace waypost
