#pragma once

#include "server/api/SiteTypes.h"
#include "server/base/Settings.h"
#include "server/domain/Destination.h"
#include "server/domain/LinkName.h"
#include "server/storage/ControlTable.h"

#include <QSet>

#include <map>
#include <shared_mutex>

namespace waypost {

// The addresses under which this server's short links are reached, and the hosts that they may not lead
// to. A domain is named by its host, and the default one by nothing. Safe from any thread.
class Site {
public:
    // `bound` is where the server really listens.
    Site(const Settings& settings, const Endpoint& bound);

    // With what the database holds. Until the first call, nobody can tell which domain a Host means.
    void replace(const std::vector<api::Domain>& domains,
                 const std::vector<storage::controls::Control>& orders);
    [[nodiscard]] bool isLoaded() const { return m_isLoaded; }

    [[nodiscard]] const QString& baseUrl() const { return m_baseUrl; }
    [[nodiscard]] const QString& defaultHost() const { return m_defaultHost; }
    [[nodiscard]] const std::string& basePath() const { return m_basePath; }
    // A proxy may or may not have taken base_url's own path off a request's. This has it off.
    [[nodiscard]] std::string_view withoutBasePath(std::string_view path) const;

    // The default domain for a Host that is not set up.
    [[nodiscard]] std::string domainAt(std::string_view hostHeader) const;
    // For what a caller typed, which must be a domain that is set up, or empty.
    [[nodiscard]] Result<std::string> domainNamed(const QString& typed) const;
    // What a short URL of this server names, whatever its scheme and port.
    [[nodiscard]] std::optional<LinkName> linkAt(const QString& typedUrl) const;
    [[nodiscard]] api::Domain targetsOf(const std::string& domain) const;
    // Whether it is one of the addresses that the default domain has.
    [[nodiscard]] bool isDefaultHost(const QByteArray& host) const;

    // Refuses a blocked host, and a short link of this server.
    [[nodiscard]] Result<void> admit(const Destination& destination) const;

private:
    QString m_baseUrl;
    QString m_defaultHost;
    std::string m_basePath; // with a slash after it
    std::vector<Destination> m_defaultAddresses;

    std::atomic<bool> m_isLoaded = false;
    std::atomic<bool> m_hasOtherDomains = false; // spares most redirects the lock
    mutable std::shared_mutex m_mutex;
    std::map<std::string, api::Domain, std::less<>> m_domains;
    std::vector<Destination> m_addresses;
    QSet<QByteArray> m_blocked;
};

} // namespace waypost
