#include "server/links/Site.h"

#include "server/api/LinkTypes.h"
#include "server/base/Bytes.h"

#include <QSysInfo>
#include <QUrl>

#include <algorithm>

namespace waypost {

Site::Site(const Settings& settings, const Endpoint& bound) : m_baseUrl(settings.baseUrl) {
    const bool isHttps = !settings.tlsCertificate.isEmpty();
    const QString scheme = isHttps ? QString("https://") : QString("http://");
    const QString port = bound.port == (isHttps ? 443 : 80) ? QString() : u':' + QString::number(bound.port);
    const QString host =
        bound.isWildcard() ? QSysInfo::machineHostName().toLower() : bound.toString().section(u':', 0, -2);
    const QString direct = scheme + host + port;
    if (m_baseUrl.isEmpty()) m_baseUrl = direct;
    m_defaultHost = QString::fromLatin1(parseTypedHost(m_baseUrl).value_or(QByteArray()));
    m_basePath = QUrl(m_baseUrl).path(QUrl::FullyEncoded).toStdString() + '/';

    QStringList addresses{m_baseUrl, direct};
    if (bound.isWildcard() || bound.address.isLoopback())
        addresses << scheme + "localhost" + port << scheme + "127.0.0.1" + port << scheme + "[::1]" + port;
    for (const QString& address : std::as_const(addresses))
        if (auto parsed = Destination::parse(address)) m_defaultAddresses.push_back(*std::move(parsed));
    m_addresses = m_defaultAddresses;
}

void Site::replace(const std::vector<api::Domain>& domains,
                   const std::vector<storage::controls::Control>& orders) {
    const std::scoped_lock lock(m_mutex);
    m_domains.clear();
    m_addresses = m_defaultAddresses;
    for (const api::Domain& domain : domains) {
        m_domains.emplace(domain.host.toStdString(), domain);
        if (auto base = Destination::parse(api::shortUrlOf({{}, domain.host.toStdString()}, m_baseUrl)))
            m_addresses.push_back(*std::move(base));
    }
    m_blocked.clear();
    for (const auto& order : orders)
        if (order.kind == storage::controls::Kind::HostBlocked) m_blocked.insert(order.target.toLatin1());
    m_hasOtherDomains = domains.size() > 1;
    m_isLoaded = true;
}

std::string_view Site::withoutBasePath(std::string_view path) const {
    return path.starts_with(m_basePath) ? path.substr(m_basePath.size() - 1) : path;
}

std::string Site::domainAt(std::string_view hostHeader) const {
    if (!m_hasOtherDomains) return {};
    std::string host(viewOf(toBytes(hostHeader.substr(0, hostHeader.find(':'))).toLower()));
    if (host.ends_with('.')) host.pop_back();
    const std::shared_lock lock(m_mutex);
    return m_domains.contains(host) ? host : std::string();
}

Result<std::string> Site::domainNamed(const QString& typed) const {
    if (typed.isEmpty()) return std::string();
    if (const auto host = parseTypedHost(typed)) {
        if (*host == m_defaultHost.toLatin1()) return std::string();
        if (std::string domain = domainAt(viewOf(*host)); !domain.empty()) return domain;
    }
    return fail(ErrorKind::Invalid, "unknown_domain",
                u'"' + typed.left(100) + "\" is not one of this server's short domains.", "domain");
}

std::optional<LinkName> Site::linkAt(const QString& typedUrl) const {
    if (!typedUrl.contains(u'/')) return std::nullopt;
    const QByteArray host = parseTypedHost(typedUrl).value_or(QByteArray());
    std::string domain = domainAt(viewOf(host));
    const auto code = Code::fromPath(
        withoutBasePath(QUrl(withDefaultScheme(typedUrl)).path(QUrl::FullyEncoded).toStdString()));
    if (!code || (domain.empty() && !isDefaultHost(host))) return std::nullopt;
    return LinkName{*code, std::move(domain)};
}

api::Domain Site::targetsOf(const std::string& domain) const {
    const std::shared_lock lock(m_mutex);
    const auto found = m_domains.find(domain);
    return found == m_domains.end() ? api::Domain() : found->second;
}

bool Site::isDefaultHost(const QByteArray& host) const {
    return std::ranges::count(m_defaultAddresses, host, &Destination::host) > 0;
}

Result<void> Site::admit(const Destination& destination) const {
    const std::shared_lock lock(m_mutex);
    if (std::ranges::any_of(m_addresses,
                            [&](const Destination& base) { return destination.isShortLinkUnder(base); }))
        return fail(ErrorKind::Invalid, "own_short_link", "That is already a short link of this server.");
    for (QByteArray host = destination.host(); !m_blocked.isEmpty(); host = host.mid(host.indexOf('.') + 1)) {
        if (m_blocked.contains(host))
            return fail(ErrorKind::Invalid, "host_blocked",
                        "An admin has blocked links to " + QString::fromLatin1(host) + u'.');
        if (!host.contains('.')) break;
    }
    return {};
}

} // namespace waypost
