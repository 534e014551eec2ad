#pragma once

#include "server/base/Result.h"

#include <QStringList>

namespace waypost {

// No error here repeats the URL, which may hold a password.

struct RedisUrl {
    QString host;
    quint16 port = 0;
    bool tls = false;
    QString caFile; // empty for the system's authorities
    QByteArray user;
    QByteArray password;
    int database = 0;

    // redis[s]://[[user]:password@]host[:port][/database][?cacert=FILE]
    static Result<RedisUrl> parse(const QString& text);

    [[nodiscard]] QString address() const;

    bool operator==(const RedisUrl&) const = default;
};

// Checks only what keeps a password out of libpq's messages; libpq judges the rest.
Result<QString> parsePostgresUrl(const QString& text);
// Separated by commas, which a URL with several hosts also holds.
Result<QStringList> parsePostgresUrls(const QString& text);

// For text that may quote a URL.
QString withoutCredentials(QString text);

} // namespace waypost
