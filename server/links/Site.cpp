#include "server/links/Site.h"

#include <QSysInfo>

#include <algorithm>

namespace waypost {

Site::Site(const Settings& settings, const Endpoint& bound) : m_baseUrl(settings.baseUrl) {
    const QString port = bound.port == 80 ? QString() : u':' + QString::number(bound.port);
    const QString host =
        bound.isWildcard() ? QSysInfo::machineHostName().toLower() : bound.toString().section(u':', 0, -2);
    const QString direct = "http://" + host + port;
    if (m_baseUrl.isEmpty()) m_baseUrl = direct;

    QStringList addresses{m_baseUrl, direct};
    if (bound.isWildcard() || bound.address.isLoopback())
        addresses << "http://localhost" + port << "http://127.0.0.1" + port << "http://[::1]" + port;
    for (const QString& address : std::as_const(addresses))
        if (auto parsed = Destination::parse(address)) m_addresses.push_back(*std::move(parsed));
}

bool Site::isOwnShortLink(const Destination& destination) const {
    return std::ranges::any_of(m_addresses,
                               [&](const Destination& base) { return destination.isShortLinkUnder(base); });
}

} // namespace waypost
