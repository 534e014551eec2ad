#include "server/base/Endpoint.h"

#include <QRegularExpression>

namespace waypost {

Result<Endpoint> Endpoint::parse(const QString& text) {
    static const QRegularExpression shape(R"(\A(?:\[([^\]]+)\]|(localhost|\d+\.\d+\.\d+\.\d+)):(\d+)\z)");
    const auto match = shape.match(text.trimmed().toLower());
    const QString host = match.captured(1) + match.captured(2);
    bool portFits = false;
    Endpoint endpoint{host == "localhost" ? QHostAddress(QHostAddress::LocalHost) : QHostAddress(host),
                      match.captured(3).toUShort(&portFits)};
    if (portFits && !endpoint.address.isNull()) return endpoint;
    return fail(ErrorKind::Invalid, "invalid_address",
                u'"' + text +
                    "\" is not an IP address and a port, like 127.0.0.1:8080, 0.0.0.0:8080 or [::1]:8080.");
}

bool Endpoint::isWildcard() const {
    return address == QHostAddress::AnyIPv4 || address == QHostAddress::AnyIPv6;
}

QString Endpoint::toString() const {
    const bool bracketed = address.protocol() == QAbstractSocket::IPv6Protocol;
    return (bracketed ? u'[' + address.toString() + u']' : address.toString()) + u':' + QString::number(port);
}

} // namespace waypost
