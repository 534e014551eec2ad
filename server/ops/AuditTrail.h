#pragma once

#include "server/api/AuditTypes.h"
#include "server/storage/Database.h"

namespace waypost {

// Newest first. With a link, only its entries.
Result<api::Page<api::AuditEntry>> readAudit(storage::Database& database, const api::AuditQuery& query,
                                             std::optional<qint64> linkId = {});

} // namespace waypost
