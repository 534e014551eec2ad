#pragma once

#include "server/base/Settings.h"
#include "server/domain/Destination.h"

namespace waypost {

// The addresses under which this server's short links are reached.
class Site {
public:
    // `bound` is where the server really listens.
    Site(const Settings& settings, const Endpoint& bound);

    [[nodiscard]] const QString& baseUrl() const { return m_baseUrl; }
    [[nodiscard]] bool isOwnShortLink(const Destination& destination) const;

private:
    QString m_baseUrl;
    std::vector<Destination> m_addresses;
};

} // namespace waypost
