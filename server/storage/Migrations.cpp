#include "server/storage/Migrations.h"

#include "server/base/Bytes.h"

#include <QDir>
#include <QFile>

namespace waypost::storage {
namespace {

// Numbered files from server/storage/migrations. One that has been released never changes.
QFileInfoList migrationFiles() {
    return QDir(":/migrations").entryInfoList(QDir::Files, QDir::Name);
}

Result<int> supportedVersion(Connection& connection) {
    WAYPOST_TRY(const int version, connection.schemaVersion());
    if (version <= latestSchemaVersion()) return version;
    return fail(ErrorKind::Conflict, "database_too_new",
                QString("The database was written by a newer Waypost (format %1; this one knows up to %2). "
                        "It has been left as it is: run the newer version.")
                    .arg(version)
                    .arg(latestSchemaVersion()));
}

Result<void> applyMissing(Connection& connection) {
    // Read again under the write lock: another node may have been first.
    WAYPOST_TRY(const int version, supportedVersion(connection));
    for (const QFileInfo& migration : migrationFiles().mid(version)) {
        QFile file(migration.filePath());
        if (!file.open(QIODevice::ReadOnly)) qFatal("A migration is missing from the program");
        QByteArray statement;
        while (!file.atEnd()) {
            statement += file.readLine();
            if (statement.endsWith(";\n"))
                WAYPOST_CHECK(connection.execute(viewOf(std::exchange(statement, {})), {}));
        }
    }
    WAYPOST_CHECK(connection.setSchemaVersion(latestSchemaVersion()));
    return connection.commit();
}

} // namespace

int latestSchemaVersion() {
    return static_cast<int>(migrationFiles().size());
}

Result<void> migrate(Connection& connection) {
    WAYPOST_TRY(const int version, supportedVersion(connection));
    if (version == latestSchemaVersion()) return {};
    WAYPOST_CHECK(connection.beginMigration());
    auto applied = applyMissing(connection);
    if (!applied) connection.rollback();
    return applied;
}

} // namespace waypost::storage
