#include "server/backup/Restore.h"

#include "server/backup/Backups.h"
#include "server/links/LinkRules.h"
#include "server/storage/AccountTable.h"
#include "server/storage/AuditTable.h"
#include "server/storage/ClickTable.h"
#include "server/storage/DomainTable.h"
#include "server/storage/InstallationTable.h"
#include "server/storage/LinkTable.h"
#include "server/storage/Migrations.h"
#include "server/storage/sqlite/SqliteDriver.h"
#include "server/storage/sqlite/SqliteFiles.h"

#include <QDir>
#include <QScopeGuard>

namespace waypost {
namespace {

using namespace storage;

// The version of a code that a restore has reserved. Nobody erased its link, so a later restore of a
// backup that has the link brings it back.
constexpr qint64 onlyReserved = 0;

Result<std::unique_ptr<Connection>> openMigrated(const QString& path) {
    WAYPOST_TRY(auto connection, SqliteDriver(path).connect(Access::Write));
    WAYPOST_CHECK(migrate(*connection));
    return connection;
}

// A failure to read the replaced database is reported, and one to write the restored one ends the restore.
struct CarryOver {
    Sql& replaced;
    Sql& restored;
    Restored& report;
    Time now;
    bool isSameInstallation = false;

    template <class T> T orNothing(Result<T> read) {
        if (!read) report.unreadable = read.error().detail;
        return std::move(read).value_or(T());
    }

    Result<void> run() {
        WAYPOST_TRY(const auto identity, installation::read(restored));
        const auto other = orNothing(installation::read(replaced));
        if (!other && report.unreadable.isEmpty()) report.unreadable = "It holds no installation.";
        isSameInstallation = identity && other && identity->id == other->id;
        // Without its domain, a reserved code would be looked up on the default one.
        for (const api::Domain& domain : orNothing(domains::all(replaced)))
            if (!domains::find(restored, domain.host)) WAYPOST_CHECK(domains::put(restored, domain));
        for (auto batch = orNothing(links::after(replaced, 0)); !batch.empty();
             batch = orNothing(links::after(replaced, batch.back().id)))
            for (const Link& link : batch) WAYPOST_CHECK(carryLink(link));
        return carryKeys();
    }

    Result<void> carryLink(const Link& later) {
        WAYPOST_TRY(const auto family, links::family(restored, later.name().key()));
        if (isFree(later, family.links)) {
            Link reserved{.code = later.code,
                          .domain = later.domain,
                          .isAlias = later.isAlias,
                          .ownerId = 1,
                          .version = onlyReserved,
                          .createdAt = later.createdAt,
                          .updatedAt = now};
            reserved.erase(now);
            ++report.codesReserved;
            return links::insert(restored, reserved).map([](qint64 /*id*/) {});
        }
        const Link* before = linkNamed(later.code, family.links);
        return before == nullptr || before->isErased() || later.version == onlyReserved || !isSameInstallation
                   ? Result<void>()
                   : restrict(*before, later);
    }

    Result<void> restrict(const Link& before, const Link& later) {
        Link after = before;
        if (!after.revokedAt) after.revokedAt = later.revokedAt;
        if (!later.passwordHash.isEmpty()) after.passwordHash = later.passwordHash;
        if (later.maxClicks) after.maxClicks = later.maxClicks;
        if (later.isErased()) after.erase(now);
        const qint64 spent = after.maxClicks ? std::max<qint64>(later.clicks - before.clicks, 0) : 0;
        const api::FieldChanges changes = differences(&before, after);
        if (spent == 0 && changes.isEmpty()) return {};

        ++report.linksRestricted;
        after.version = std::max(before.version, later.version) + 1;
        after.updatedAt = now;
        WAYPOST_CHECK(clicks::addToTotal(restored, after.id, spent));
        WAYPOST_CHECK(links::update(restored, before, after));
        return audit::record(restored, serverAccount(), now,
                             changes.contains("revoked_at") ? QString("link.revoked")
                                                            : QString("link.updated"),
                             after, after.isErased() ? api::FieldChanges() : changes);
    }

    Result<void> carryKeys() {
        WAYPOST_TRY(const auto working, accounts::workingKeys(restored));
        for (const QByteArray& hash : orNothing(accounts::stoppedKeyHashes(replaced))) {
            if (!working.contains(hash)) continue;
            WAYPOST_CHECK(accounts::revokeKey(restored, working[hash].keyId, now));
            ++report.keysRevoked;
        }
        return {};
    }
};

Result<void> prepare(const QString& path, const QString& current, const QString& backupName, Restored& report,
                     Time now) {
    WAYPOST_TRY(const auto restored, openMigrated(path));
    WAYPOST_CHECK(restored->beginWrite());
    if (QFile::exists(current)) {
        if (const auto replaced = openMigrated(current))
            WAYPOST_CHECK(CarryOver{**replaced, *restored, report, now}.run());
        else
            report.unreadable = replaced.error().detail;
    }
    WAYPOST_CHECK(audit::record(*restored, serverAccount(), now, "backup.restored", backupName));
    return restored->commit();
}

Result<void> checkIsBackup(const QString& backup) {
    const auto refuse = [&](const QString& cause) {
        return fail(ErrorKind::Invalid, "not_a_backup", backup + cause);
    };
    if (!QFileInfo(backup).isFile()) return refuse(" does not exist, or is not a file.");
    WAYPOST_TRY(const auto connection, SqliteDriver(backup).connect(Access::Scan));
    WAYPOST_TRY(const int format, connection->schemaVersion());
    if (format > latestSchemaVersion())
        return refuse(" was written by a newer Waypost. Restore it with that one.");
    const auto identity = installation::read(*connection);
    if (!identity && identity.error().kind == ErrorKind::Unavailable) return fail(identity.error());
    if (!identity.value_or(std::nullopt)) return refuse(" is not a backup of Waypost.");
    return {};
}

} // namespace

Result<Restored> restoreBackup(const QString& backup, const QString& dataDir, Time now) {
    WAYPOST_CHECK(checkIsBackup(backup));
    const QString current = files::databaseIn(dataDir);
    const QString next = backupPath(dataDir, "restoring", now);
    const auto tidy = qScopeGuard([&] { QFile::remove(next); });
    WAYPOST_CHECK(files::copy(backup, next));
    Restored report;
    WAYPOST_CHECK(prepare(next, current, QFileInfo(backup).fileName(), report, now));

    // Also when the file itself is gone: a log left beside it would be applied to the restored one.
    const QString replaced = backupPath(dataDir, "replaced", now);
    if (QFile::exists(current)) report.replaced = replaced;
    WAYPOST_CHECK(files::rename(current, replaced));
    WAYPOST_CHECK(files::rename(next, current));
    return report;
}

} // namespace waypost
