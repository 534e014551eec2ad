#pragma once

#include "server/api/OpsTypes.h"
#include "ui/kit/Format.h"

namespace waypost::ui {

// The console's words for what a server depends on. A back end is named as in api::Backend::name.
class BackendText {
    Q_DECLARE_TR_FUNCTIONS(BackendText)

public:
    static bool isReplica(const QString& backend) { return backend.startsWith("replica "); }

    static QString engine(const QString& engine) {
        const QMap<QString, QString> engines{
            {"sqlite", "SQLite"}, {"postgresql", "PostgreSQL"}, {"redis", "Redis"}};
        return engines.value(engine, engine);
    }

    static QString name(const QString& backend) {
        if (isReplica(backend)) return tr("Replica %1").arg(backend.section(u' ', 1));
        if (backend == "database") return tr("The database");
        return backend == "limits_redis" ? tr("The limiter's Redis") : engine(backend);
    }

    static QString name(const api::Backend& backend) {
        return backend.name == "database" ? tr("Database (%1)").arg(engine(backend.engine))
                                          : name(backend.name);
    }

    static QString outage(const QString& subject, Time since, const std::optional<QString>& error) {
        return tr("%1 has been failing since %2. %3")
            .arg(subject, Format::recent(since), error.value_or(QString()));
    }
};

} // namespace waypost::ui
