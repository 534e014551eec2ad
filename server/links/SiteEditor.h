#pragma once

#include "server/ops/Orders.h"

namespace waypost {

// Keeps the short domains and the blocked hosts, and sees each change to every node.
struct SiteEditor {
    static constexpr std::size_t maxDomains = 1000;

    storage::Database& database;
    Announcer& announcer;
    const Orders& orders;
    const Site& site;
    const Clock& clock;

    [[nodiscard]] Result<api::Page<api::Domain>> domains() const;
    [[nodiscard]] Result<api::Domain> addDomain(const Account& actor, const api::CreateDomain& request) const;
    [[nodiscard]] Result<api::Domain> editDomain(const Account& actor, const QString& host,
                                                 const api::EditDomain& edit) const;
    // Only one without links, or their short URLs would lead wherever the default domain's codes do.
    [[nodiscard]] Result<api::Domain> removeDomain(const Account& actor, const QString& host) const;

    [[nodiscard]] Result<api::Page<api::BlockedHost>> blockedHosts() const;
    [[nodiscard]] Result<api::BlockedHost> block(const Account& actor, const QString& typed,
                                                 bool isBlocked) const;

private:
    [[nodiscard]] api::Domain named(api::Domain domain) const;
    [[nodiscard]] Result<api::Domain>
    change(const QString& host, const std::function<Result<void>(storage::Sql&, api::Domain&)>& work) const;
};

} // namespace waypost
