#pragma once

#include "server/api/OpsTypes.h"

#include <QCoreApplication>

namespace waypost::ui {

// The console's words for what a server depends on.
class BackendText {
    Q_DECLARE_TR_FUNCTIONS(BackendText)

public:
    static QString name(const api::Backend& backend) {
        const QMap<QString, QString> engines{
            {"sqlite", "SQLite"}, {"postgresql", "PostgreSQL"}, {"redis", "Redis"}};
        return tr("%1 (%2)").arg(backend.name == "database" ? tr("Database") : backend.name,
                                 engines.value(backend.engine, backend.engine));
    }
};

} // namespace waypost::ui
