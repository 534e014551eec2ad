#pragma once

#include "server/base/Result.h"

#include <QHostAddress>

namespace waypost {

struct Endpoint {
    QHostAddress address;
    quint16 port = 0;

    // "127.0.0.1:8080", "[::1]:8080" or "localhost:8080". Port 0 asks for any free port.
    static Result<Endpoint> parse(const QString& text);

    [[nodiscard]] bool isWildcard() const;
    [[nodiscard]] QString toString() const;
};

} // namespace waypost
