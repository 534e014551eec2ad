#pragma once

#include "server/storage/Sql.h"

// The figures that nodes publish, so that any of them can report on the fleet.
namespace waypost::storage::bulletins {

struct Second {
    Time at;
    QString nodeId;
    QByteArray body;
    Time storedAt; // by the database's clock
};

Result<void> addSecond(Sql& sql, const Second& second);
Result<std::vector<Second>> seconds(Sql& sql, Time from, Time storedAfter);

Result<void> setStatus(Sql& sql, const QString& nodeId, const QByteArray& body);
// Of the nodes that are registered.
Result<std::vector<QByteArray>> statuses(Sql& sql);

Result<void> dropOlderThan(Sql& sql, Duration age);

} // namespace waypost::storage::bulletins
