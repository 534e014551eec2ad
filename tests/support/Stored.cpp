#include "tests/support/Stored.h"

#include "server/storage/postgres/PostgresDriver.h"
#include "server/storage/sqlite/SqliteDriver.h"

namespace waypost::test {

using namespace storage;

std::unique_ptr<Connection> connectTo(const QString& database, Access access) {
    auto connection = database.startsWith(u'/')
                          ? SqliteDriver(database).connect(access)
                          : PostgresDriver(database, PostgresDriver::Role::Primary).connect(access);
    if (!connection) qFatal("%s", qUtf8Printable(connection.error().detail));
    return *std::move(connection);
}

QString stored(const QString& database, std::string_view query) {
    const auto rows = connectTo(database)->query(query, {});
    if (!rows) qFatal("%s", qUtf8Printable(rows.error().detail));
    const Value& cell = rows->at(0).at(0);
    return cell.isInteger() ? QString::number(cell.integer()) : cell.text();
}

} // namespace waypost::test
