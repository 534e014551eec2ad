#include "server/backup/Move.h"

#include "server/storage/InstallationTable.h"
#include "server/storage/Migrations.h"

namespace waypost {
namespace {

using namespace storage;

// What only running nodes need, and the rows that the migrations make themselves.
constexpr std::string_view tablesToCopy =
    "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name NOT IN "
    "('change_head', 'changes', 'heartbeat', 'nodes', 'node_statuses', 'node_seconds')";

Result<QStringList> namesFrom(Sql& sql, std::string_view statement, const Row& parameters) {
    WAYPOST_TRY(const Rows rows, sql.query(statement, parameters));
    QStringList names;
    for (const Row& row : rows) names << row.at(0).text();
    return names;
}

QString parametersFor(qsizetype count) {
    QStringList parameters;
    for (qsizetype number = 1; number <= count; ++number) parameters << u'?' + QString::number(number);
    return parameters.join(", ");
}

Result<qint64> countOf(Sql& sql, const QString& table) {
    WAYPOST_TRY(const Rows rows, sql.query(("SELECT count(*) FROM " + table).toStdString(), {}));
    return rows.at(0).at(0).integer();
}

// The schema names the columns, so a later migration needs nothing here.
Result<void> copyRows(Sql& from, Sql& to, const QString& table) {
    WAYPOST_TRY(const QStringList columns,
                namesFrom(from, "SELECT name FROM pragma_table_info(?1)", {table}));
    WAYPOST_TRY(QStringList keys,
                namesFrom(from, "SELECT name FROM pragma_table_info(?1) WHERE pk > 0 ORDER BY pk", {table}));
    if (keys.isEmpty()) keys << "rowid";
    const QString select = "SELECT " + (columns + keys).join(", ") + " FROM " + table;
    const QString after = " WHERE (" + keys.join(", ") + ") > (" + parametersFor(keys.size()) + u')';
    const QString page = " ORDER BY " + keys.join(", ") + " LIMIT 2000";
    const std::string insert = ("INSERT INTO " + table + " (" + columns.join(", ") + ") VALUES (" +
                                parametersFor(columns.size()) + u')')
                                   .toStdString();

    for (Row last;;) {
        WAYPOST_TRY(Rows rows,
                    from.query((select + (last.empty() ? QString() : after) + page).toStdString(), last));
        if (rows.empty()) return {};
        last.assign(rows.back().begin() + columns.size(), rows.back().end());
        for (Row& row : rows) {
            row.resize(columns.size());
            WAYPOST_CHECK(to.execute(insert, row));
        }
        // Waits for the server, so that statements don't pile up here.
        WAYPOST_CHECK(to.query("SELECT 1", {}));
    }
}

Result<void> copyTable(Sql& from, Sql& to, const QString& table) {
    WAYPOST_CHECK(copyRows(from, to, table));
    WAYPOST_TRY(const qint64 expected, countOf(from, table));
    WAYPOST_TRY(const qint64 arrived, countOf(to, table));
    if (arrived != expected)
        return fail(
            ErrorKind::Internal, "move_incomplete",
            QString("Of the %1 rows of %2, PostgreSQL has %3.").arg(expected).arg(table).arg(arrived));

    WAYPOST_TRY(
        const QStringList numbered,
        namesFrom(to,
                  "SELECT attname FROM pg_attribute WHERE attrelid = to_regclass(?1) AND attidentity <> ''",
                  {table}));
    for (const QString& column : numbered)
        WAYPOST_CHECK(
            to.query(QString("SELECT setval(pg_get_serial_sequence('%1', '%2'), max(%2) + 1, false) FROM %1")
                         .arg(table, column)
                         .toStdString(),
                     {}));
    return to.execute(("ANALYZE " + table).toStdString(), {});
}

} // namespace

Result<qint64> copyInstallation(Driver& sqlite, Driver& postgres) {
    WAYPOST_TRY(const auto to, postgres.connect(Access::Write));
    WAYPOST_CHECK(migrate(*to));
    WAYPOST_TRY(const auto from, sqlite.connect(Access::Write));
    WAYPOST_CHECK(migrate(*from));

    WAYPOST_CHECK(to->beginMigration());
    WAYPOST_TRY(const auto resident, installation::read(*to));
    if (resident)
        return fail(ErrorKind::Conflict, "database_not_empty",
                    "The database at " + postgres.name() +
                        " already holds a Waypost installation. Links move only into an empty one.");
    WAYPOST_TRY(const QStringList tables, namesFrom(*from, tablesToCopy, {}));
    for (const QString& table : tables) WAYPOST_CHECK(copyTable(*from, *to, table));
    WAYPOST_CHECK(to->commit());
    return countOf(*from, "links");
}

} // namespace waypost
