#include "server/storage/AlertTable.h"

namespace waypost::storage::alerts {

Result<std::vector<api::Alert>> raised(Sql& sql) {
    const auto alertFrom = +[](const Row& row) {
        return api::fromJson<api::Alert>(row.at(0).bytes(), api::UnknownFields::Skip).value_or(api::Alert());
    };
    return sql.queryAs(alertFrom, "SELECT body FROM raised_alerts", {});
}

Result<void> add(Sql& sql, const api::Alert& alert) {
    return sql.execute("INSERT INTO raised_alerts (alert_key, body) VALUES (?1, ?2)",
                       {alert.key, api::toJson(alert)});
}

Result<void> remove(Sql& sql, const QString& key) {
    return sql.execute("DELETE FROM raised_alerts WHERE alert_key = ?1", {key});
}

} // namespace waypost::storage::alerts
