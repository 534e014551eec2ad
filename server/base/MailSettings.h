#pragma once

#include "server/base/Result.h"

namespace waypost {

// One plain ASCII address, so that it can stand in a header or an SMTP command as it is.
Result<QString> parseMailAddress(const QString& text);

struct Sender {
    QString name;
    QString address;

    // "links@example.org" or "Waypost <links@example.org>".
    static Result<Sender> parse(const QString& text);
};

struct MailUrl {
    enum class Tls : std::uint8_t { Required, IfOffered, Off };

    bool isApi = false;
    QByteArray url; // without credentials or options
    QString server; // HOST:PORT
    QByteArray user;
    QByteArray password;
    Tls startTls{};
    QString caFile; // empty for the system's authorities

    // No error repeats the URL, which may hold a password.
    static Result<MailUrl> parse(const QString& text);
};

} // namespace waypost
