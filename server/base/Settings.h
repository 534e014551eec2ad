#pragma once

#include "server/base/Endpoint.h"
#include "server/base/Logger.h"

#include <functional>
#include <vector>

namespace waypost {

enum class CodeStrategy : std::uint8_t { Counter, Random, Snowflake };

inline QStringList namesOf(CodeStrategy /*tag*/) {
    return {"counter", "random", "snowflake"};
}

struct Settings {
    Endpoint listen;
    QString baseUrl; // without a trailing slash; empty to derive it from `listen`
    QString nodeId;  // empty to derive it
    CodeStrategy codeStrategy{};
    Duration cacheTtl{};
    Duration cacheStaleLimit{};
    qint64 cacheMemory = 0;
    LogLevel logLevel{};

    static Settings defaults();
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
