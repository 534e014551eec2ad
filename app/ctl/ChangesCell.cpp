#include "app/ctl/ChangesCell.h"

#include "app/ctl/Cells.h"

namespace waypost::ctl {
namespace {

QString valueCell(const QJsonValue& value) {
    if (value.isNull() || value == QJsonArray()) return "(none)";
    if (value.isArray()) return value.toVariant().toStringList().join(u',');
    return value.toVariant().toString();
}

} // namespace

QString changesCell(const api::FieldChanges& changes) {
    QStringList parts;
    for (const auto& [field, change] : changes.asKeyValueRange()) {
        if (field == "revoked_at") continue; // the entry's action and time say it
        const QString before = change.from.isNull() ? QString() : valueCell(change.from) + " -> ";
        parts << field + ": " + before + valueCell(change.to);
    }
    return textCell(parts.join("; "));
}

} // namespace waypost::ctl
