#include "server/api/AuditTypes.h"

namespace waypost::api {

FieldChanges changesBetween(const QJsonValue& before, const QJsonValue& after, const QStringList& fields) {
    const auto orNull = [](const QJsonValue& value) { return value.isUndefined() ? QJsonValue() : value; };
    FieldChanges changes;
    for (const QString& field : fields)
        if (FieldChange change{orNull(before[field]), orNull(after[field])}; change.from != change.to)
            changes.insert(field, change);
    return changes;
}

} // namespace waypost::api
