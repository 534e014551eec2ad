#include "server/backup/Backups.h"

#include "server/storage/Migrations.h"
#include "server/storage/sqlite/SqliteFiles.h"

#include <QDir>

namespace waypost {
namespace {

using namespace storage;

constexpr QStringView timeInName = u"yyyy-MM-dd'T'HH-mm-ss.zzz'Z.db'";
constexpr std::chrono::minutes pauseAfterFailure{10};

// Files that were put there by hand, or set aside by a restore, are none, and are never removed.
std::optional<api::Backup> backupIn(const QFileInfo& file) {
    const auto kind = fromName<api::BackupKind>(file.fileName().section(u'-', 0, 0));
    const QString time = file.fileName().section(u'-', 1).chopped(3);
    const auto made = parseTime(time.left(11) + time.mid(11).replace(u'-', u':'));
    return kind && made ? std::optional(api::Backup{file.fileName(), *kind, *made, file.size()})
                        : std::nullopt;
}

} // namespace

QString backupPath(const QString& dataDir, const QString& prefix, Time now) {
    // If this fails, writing the file says why.
    QDir(dataDir).mkdir("backups", QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    return dataDir + "/backups/" + prefix + u'-' + toDateTime(now).toString(timeInName);
}

Result<std::vector<api::Backup>> Backups::list() const {
    if (!m_settings.databaseUrl.isEmpty())
        return fail(
            ErrorKind::Conflict, "not_sqlite",
            "This server's links are in PostgreSQL. Back that up with its own tools, such as pg_dump.");
    std::vector<api::Backup> backups;
    for (const QFileInfo& file : QDir(pathOf({})).entryInfoList({"*-*.db"}, QDir::Files))
        if (const auto backup = backupIn(file)) backups.push_back(*backup);
    std::ranges::sort(backups, std::greater{}, &api::Backup::createdAt);
    return backups;
}

Result<api::Backup> Backups::make(api::BackupKind kind) {
    const std::scoped_lock making(m_making);
    WAYPOST_TRY(const auto earlier, list());
    const Time now = m_clock.now();
    const QFileInfo file(backupPath(m_dataDir, nameOf(kind), now));
    const auto copied = files::copy(files::databaseIn(m_dataDir), file.filePath());
    {
        const std::scoped_lock lock(m_mutex);
        m_lastFailure = copied ? std::nullopt : std::optional(std::pair(now, copied.error().detail));
    }
    if (!copied) {
        m_log.error("backup.failed", {{"detail", copied.error().detail}});
        return fail(ErrorKind::Unavailable, copied.error().code,
                    "No backup was made. " + copied.error().detail);
    }

    int kept = 1;
    for (const api::Backup& backup : earlier)
        if (backup.kind == kind && backup.name != file.fileName() && ++kept > m_settings.backupsKept)
            QFile::remove(pathOf(backup.name));
    m_log.info("backup.made", {{"name", file.fileName()}, {"bytes", file.size()}});
    return api::Backup{file.fileName(), kind, now, file.size()};
}

Result<void> Backups::beforeOpening() {
    if (!m_settings.databaseUrl.isEmpty()) return {};
    // If it can't be read, opening it says why.
    const int format = files::formatOf(files::databaseIn(m_dataDir)).value_or(0);
    if (format > 0 && format < latestSchemaVersion()) WAYPOST_CHECK(make(api::BackupKind::Migration));
    return {};
}

void Backups::setInstalledAt(Time time) {
    const std::scoped_lock lock(m_mutex);
    m_installedAt = time;
}

void Backups::makeIfDue() {
    const auto nextAt = status().value_or(api::BackupStatus()).nextAt;
    if (nextAt && *nextAt <= m_clock.now()) (void)make(api::BackupKind::Scheduled);
}

std::optional<api::BackupStatus> Backups::status() const {
    const auto backups = list();
    if (!backups) return std::nullopt;
    api::BackupStatus status;
    if (!backups->empty()) status.last = backups->front();

    const std::scoped_lock lock(m_mutex);
    if (m_lastFailure) status.error = m_lastFailure->second;
    if (!m_settings.backupInterval || !m_installedAt) return status;
    // One from the future was made while the clock was wrong, and must not put the next one off.
    const auto scheduled = std::ranges::find_if(*backups, [now = m_clock.now()](const api::Backup& backup) {
        return backup.kind == api::BackupKind::Scheduled && backup.createdAt <= now;
    });
    const Time due =
        (scheduled == backups->end() ? *m_installedAt : scheduled->createdAt) + *m_settings.backupInterval;
    status.nextAt = m_lastFailure ? std::max<Time>(due, m_lastFailure->first + pauseAfterFailure) : due;
    return status;
}

Result<QByteArray> Backups::readPiece(const QString& name, qint64 offset) const {
    WAYPOST_TRY(const auto backups, list());
    if (std::ranges::count(backups, name, &api::Backup::name) == 0)
        return fail(ErrorKind::NotFound, "backup_not_found",
                    "There is no backup \"" + name.left(100) + "\".");
    QFile file(pathOf(name));
    QByteArray piece = file.open(QIODevice::ReadOnly) && file.seek(offset)
                           ? file.read(api::Backup::pieceBytes)
                           : QByteArray();
    if (file.error() == QFile::NoError) return piece;
    return fail(ErrorKind::Unavailable, "file_unreadable",
                "Can't read " + file.fileName() + ": " + file.errorString() + u'.');
}

} // namespace waypost
