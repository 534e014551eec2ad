#include "server/storage/sqlite/SqliteFiles.h"

#include "server/base/Descriptor.h"
#include "server/storage/sqlite/SqliteDriver.h"

#include <QFileInfo>
#include <QScopeGuard>

#include <fcntl.h>

namespace waypost::storage::files {
namespace {

tl::unexpected<Error> cantWrite(const QString& path) {
    return fail(ErrorKind::Unavailable, errno == ENOSPC ? QString("disk_full") : QString("file_unwritable"),
                "Can't write " + path + ": " + qt_error_string(errno) + u'.');
}

Result<void> sync(const QString& path) {
    const Descriptor file(open(QFile::encodeName(path).constData(), O_RDONLY | O_CLOEXEC));
    if (!file.isOpen() || fsync(file.get()) != 0) return cantWrite(path);
    return {};
}

Result<Rows> ask(const QString& path, std::string_view statement, const Row& parameters = {}) {
    WAYPOST_TRY(const auto connection, SqliteDriver(path).connect(Access::Scan));
    return connection->query(statement, parameters);
}

} // namespace

QString databaseIn(const QString& dataDir) {
    return dataDir + "/waypost.db";
}

Result<int> formatOf(const QString& path) {
    if (!QFileInfo::exists(path)) return 0;
    WAYPOST_TRY(const auto connection, SqliteDriver(path).connect(Access::Scan));
    return connection->schemaVersion();
}

Result<void> copy(const QString& source, const QString& target) {
    // One name for all, so that what a crash has left is written over.
    const QString partial = QFileInfo(target).path() + "/partial";
    const auto tidy = qScopeGuard([&] { QFile::remove(partial); });
    // SQLite would make the file readable by everyone.
    if (!Descriptor(
             open(QFile::encodeName(partial).constData(), O_CREAT | O_TRUNC | O_WRONLY | O_CLOEXEC, 0600))
             .isOpen())
        return cantWrite(partial);
    WAYPOST_CHECK(ask(source, "VACUUM INTO ?1", {partial}));
    WAYPOST_TRY(const Rows verdict, ask(partial, "PRAGMA integrity_check(1)"));
    if (verdict.at(0).at(0).text() != "ok")
        return fail(ErrorKind::Unavailable, "database_damaged",
                    "The database " + source + " is damaged: " + verdict[0][0].text().simplified() + u'.');
    WAYPOST_CHECK(sync(partial));
    return rename(partial, target);
}

Result<void> rename(const QString& from, const QString& to) {
    for (const char* suffix : {"", "-wal", "-shm"})
        if (::rename((QFile::encodeName(from) + suffix).constData(),
                     (QFile::encodeName(to) + suffix).constData()) != 0 &&
            errno != ENOENT)
            return cantWrite(to);
    WAYPOST_CHECK(sync(QFileInfo(to).path()));
    return sync(QFileInfo(from).path());
}

} // namespace waypost::storage::files
