#include "server/ops/AuditTrail.h"

#include "server/api/Paging.h"
#include "server/storage/AuditTable.h"

namespace waypost {

using namespace storage;

Result<api::Page<api::AuditEntry>> readAudit(Database& database, const api::AuditQuery& query,
                                             std::optional<qint64> linkId) {
    if (query.text.size() > 1000 || query.text.contains(QChar::Null))
        return fail(ErrorKind::Invalid, "invalid_parameter",
                    "The search is longer than 1000 characters, or holds a null character.", "q");
    WAYPOST_TRY(const qint64 beforeId, api::idBefore(query.cursor));
    const auto read = [&](Sql& sql) { return audit::list(sql, query, beforeId, linkId); };
    WAYPOST_TRY(const auto entries, linkId ? database.lookUp(read) : database.scan(read));
    return api::pageOf(
        entries, query.limit, [](const audit::Entry& entry) { return entry.said; },
        [](const audit::Entry& entry) { return QList{entry.id}; });
}

} // namespace waypost
