#include "server/base/Logger.h"

#include "server/base/Names.h"

#include <QJsonDocument>

#include <cstdio>

namespace waypost {

void Logger::toStandardError(const QByteArray& line) {
    // A log that can't be written has nowhere to say so.
    (void)std::fwrite(line.constData(), 1, line.size(), stderr);
}

Logger::Logger(const Clock& clock, LogLevel level, Sink sink)
    : m_clock(clock), m_level(level), m_sink(std::move(sink)) {}

void Logger::write(LogLevel level, const QString& event, QJsonObject fields) {
    if (!writes(level)) return;
    fields.insert("at", formatTime(m_clock.now()));
    fields.insert("level", nameOf(level));
    fields.insert("event", event);
    const QByteArray line = QJsonDocument(fields).toJson(QJsonDocument::Compact) + '\n';
    const std::scoped_lock lock(m_mutex);
    m_sink(line);
}

} // namespace waypost
