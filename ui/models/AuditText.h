#pragma once

#include "server/api/AuditTypes.h"
#include "ui/kit/RowModel.h"

#include <QCoreApplication>

namespace waypost::ui {

// The console's words for the audit trail. What a newer server adds is shown by its name in the API.
class AuditText {
    Q_DECLARE_TR_FUNCTIONS(AuditText)

public:
    // What comes before the dot of an action, and its name.
    static QList<std::pair<QString, QString>> families();
    static QString action(const QString& action);
    static QString target(const api::AuditEntry& entry);
    static QString field(const QString& field);
    static QString value(const QString& field, const QJsonValue& value);
    // A line for each field: "Title: a → b", or for something new "Title: b".
    static QStringList changes(const api::AuditEntry& entry);

    static QList<Column> columns();
    static Row row(const QString& key, const api::AuditEntry& entry);
};

} // namespace waypost::ui
