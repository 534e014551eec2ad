#pragma once

#include "server/api/BackupTypes.h"
#include "server/base/Settings.h"
#include "server/storage/Database.h"

namespace waypost {

// The folder of backups, which this makes if need be, and a name in it that says when a file was put there.
QString backupPath(const QString& dataDir, const QString& prefix, Time now);

// Copies of the SQLite file, in the data folder's "backups". Safe from any thread. All but status() wait.
class Backups {
public:
    Backups(QString dataDir, const Settings& settings, const Clock& clock, Logger& log)
        : m_dataDir(std::move(dataDir)), m_settings(settings), m_clock(clock), m_log(log) {}

    // Backs the file up if opening it would migrate it.
    Result<void> beforeOpening();
    // The first scheduled backup is due one interval after this.
    void setInstalledAt(Time time);
    void makeIfDue();

    // Then removes the oldest of that kind, past backup.keep.
    Result<api::Backup> make(api::BackupKind kind);
    // Newest first.
    [[nodiscard]] Result<std::vector<api::Backup>> list() const;
    [[nodiscard]] Result<QByteArray> readPiece(const QString& name, qint64 offset) const;
    // Nothing on PostgreSQL.
    [[nodiscard]] std::optional<api::BackupStatus> status() const;

private:
    [[nodiscard]] QString pathOf(const QString& name) const { return m_dataDir + "/backups/" + name; }

    QString m_dataDir;
    const Settings& m_settings;
    const Clock& m_clock;
    Logger& m_log;
    std::mutex m_making;
    mutable std::mutex m_mutex;
    std::optional<Time> m_installedAt;
    std::optional<std::pair<Time, QString>> m_lastFailure;
};

} // namespace waypost
