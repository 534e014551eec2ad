#include "server/storage/ControlTable.h"

namespace waypost::storage::controls {

Result<std::vector<Control>> all(Sql& sql, Time now) {
    WAYPOST_TRY(const Rows rows, sql.query("SELECT kind, target, value, expires_at FROM controls "
                                           "WHERE expires_at IS NULL OR expires_at > ?1 ORDER BY target",
                                           {now}));
    std::vector<Control> controls;
    for (const Row& row : rows)
        if (const auto kind = fromName<Kind>(row.at(0).text()))
            controls.push_back({*kind, row.at(1).text(), row.at(2).text(), row.at(3).optionalTime()});
    return controls;
}

Result<void> set(Sql& sql, const Control& control, Time now) {
    WAYPOST_CHECK(sql.execute("DELETE FROM controls WHERE expires_at <= ?1", {now}));
    WAYPOST_CHECK(remove(sql, control.kind, control.target));
    return sql.execute("INSERT INTO controls (kind, target, value, expires_at) VALUES (?1, ?2, ?3, ?4)",
                       {nameOf(control.kind), control.target, control.value, control.expiresAt});
}

Result<void> remove(Sql& sql, Kind kind, const QString& target) {
    return sql.execute("DELETE FROM controls WHERE kind = ?1 AND target = ?2", {nameOf(kind), target});
}

} // namespace waypost::storage::controls
