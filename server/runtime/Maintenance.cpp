#include "server/runtime/Maintenance.h"

#include "server/backup/Backups.h"
#include "server/backup/Move.h"
#include "server/backup/Restore.h"
#include "server/runtime/DataFolder.h"
#include "server/runtime/DatabaseMark.h"
#include "server/storage/postgres/PostgresDriver.h"
#include "server/storage/sqlite/SqliteDriver.h"
#include "server/storage/sqlite/SqliteFiles.h"

#include <QFileInfo>

namespace waypost::maintenance {

using namespace storage;

Result<QString> restore(const SettingsSources& sources, const QString& backup, const Clock& clock) {
    WAYPOST_TRY(const Settings settings, loadSettings(sources));
    if (!settings.databaseUrl.isEmpty())
        return fail(ErrorKind::Conflict, "not_sqlite",
                    "database.url is set, so a restored SQLite file would not be used.");
    WAYPOST_TRY(const DataFolder folder, DataFolder::claim(sources.dataDir));
    WAYPOST_TRY(const Restored report,
                restoreBackup(QFileInfo(backup).absoluteFilePath(), folder.path(), clock.now()));
    DatabaseMark::forget(folder.path());

    QString said = "Restored " + backup + u'.';
    const QString warning = " codes that were made since the backup are free again, and what was revoked "
                            "since must be revoked again.";
    if (report.replaced.isEmpty())
        return said + "\nThere was no SQLite file to compare it with, so any" + warning;
    said += "\nThe database that it replaces is now " + report.replaced + u'.' +
            QString("\nCarried over from that: codes that stay reserved, %1; links that stay revoked or "
                    "protected, %2; keys that stay revoked, %3.")
                .arg(report.codesReserved)
                .arg(report.linksRestricted)
                .arg(report.keysRevoked);
    if (report.unreadable.isEmpty()) return said;
    return said + "\nNot all of it could be read. " + report.unreadable + " So some" + warning;
}

Result<QString> move(const SettingsSources& sources, const Clock& clock) {
    WAYPOST_TRY(const Settings settings, loadSettings(sources));
    if (settings.databaseUrl.isEmpty())
        return fail(ErrorKind::Invalid, "invalid_setting",
                    "Set database.url to the PostgreSQL database that the links should move to.",
                    "database.url");
    WAYPOST_TRY(const DataFolder folder, DataFolder::claim(sources.dataDir));
    SqliteDriver sqlite(files::databaseIn(folder.path()));
    WAYPOST_TRY(const int format, files::formatOf(sqlite.name()));
    if (format == 0)
        return fail(ErrorKind::NotFound, "nothing_to_move",
                    "There is no database at " + sqlite.name() + u'.');

    PostgresDriver postgres(settings.databaseUrl, PostgresDriver::Role::Primary);
    WAYPOST_TRY(const qint64 links, copyInstallation(sqlite, postgres));
    // Out of the way, or a start without database.url would serve links as they were today.
    const QString kept = backupPath(folder.path(), "moved", clock.now());
    WAYPOST_CHECK(files::rename(sqlite.name(), kept));
    WAYPOST_TRY(const auto connection, postgres.connect(Access::Lookup));
    WAYPOST_CHECK(DatabaseMark::write(folder.path(), *connection, postgres.name()));
    return QString("Moved to PostgreSQL at %1, with all accounts and keys. Links: %2.\nThe SQLite file is "
                   "now %3.")
        .arg(postgres.name(), QString::number(links), kept);
}

} // namespace waypost::maintenance
