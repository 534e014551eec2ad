#pragma once

#include "server/base/Clock.h"

#include <QJsonObject>
#include <QStringList>

#include <functional>
#include <mutex>

namespace waypost {

enum class LogLevel : std::uint8_t { Debug, Info, Warning, Error };

inline QStringList namesOf(LogLevel /*tag*/) {
    return {"debug", "info", "warning", "error"};
}

// Writes one JSON object a line. Callers never pass a key, a visitor's address, or more of a
// destination than its host.
class Logger {
public:
    using Sink = std::function<void(const QByteArray& line)>;

    static void toStandardError(const QByteArray& line);

    Logger(const Clock& clock, LogLevel level, Sink sink);

    void debug(const QString& event, QJsonObject fields = {}) {
        write(LogLevel::Debug, event, std::move(fields));
    }
    void info(const QString& event, QJsonObject fields = {}) {
        write(LogLevel::Info, event, std::move(fields));
    }
    void warning(const QString& event, QJsonObject fields = {}) {
        write(LogLevel::Warning, event, std::move(fields));
    }
    void error(const QString& event, QJsonObject fields = {}) {
        write(LogLevel::Error, event, std::move(fields));
    }

    [[nodiscard]] bool writes(LogLevel level) const { return level >= m_level; }

private:
    void write(LogLevel level, const QString& event, QJsonObject fields);

    const Clock& m_clock;
    LogLevel m_level;
    Sink m_sink;
    std::mutex m_mutex;
};

} // namespace waypost
