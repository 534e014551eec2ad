#pragma once

#include "server/api/SiteTypes.h"
#include "server/storage/Sql.h"

// The short domains. Here the default one's host is empty.
namespace waypost::storage::domains {

// By host, so the default one is first. It is always there.
Result<std::vector<api::Domain>> all(Sql& sql);
// Fails with NotFound.
Result<api::Domain> find(Sql& sql, const QString& host);
Result<void> put(Sql& sql, const api::Domain& domain);
Result<bool> hasLinks(Sql& sql, const QString& host);
Result<void> remove(Sql& sql, const QString& host);

} // namespace waypost::storage::domains
