#pragma once

#include "server/api/LinkTypes.h"
#include "server/storage/Sql.h"

// Which links have a tag, in any letter case.
namespace waypost::storage::tags {

// Brings the table from the tags that the link had to those that it has.
Result<void> replace(Sql& sql, const QStringList& before, const Link& link);
// Sorted.
Result<std::vector<qint64>> linkIds(Sql& sql, const QString& tag);
// In alphabetical order, from the first after `after`.
Result<std::vector<api::Tag>> list(Sql& sql, const QString& after, int limit);

} // namespace waypost::storage::tags
