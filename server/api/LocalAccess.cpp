#include "server/api/LocalAccess.h"

#include "server/api/Json.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>

namespace waypost::api {

QString LocalAccess::pathIn(const QString& dataDir) {
    return QDir(dataDir).filePath("local.json");
}

Result<LocalAccess> LocalAccess::read(const QString& dataDir) {
    const auto refuse = [](const QString& detail) {
        return fail(ErrorKind::Unreachable, "no_local_server", detail);
    };
    QFile file(pathIn(dataDir));
    // In a folder that may not be entered, the file only seems to be missing.
    if (const QFileInfo folder(dataDir); !file.exists() && (!folder.exists() || folder.isExecutable()))
        return refuse("No Waypost server is running on the data folder " + dataDir + u'.');
    if (!file.open(QIODevice::ReadOnly))
        return refuse("Can't read " + file.fileName() + ": " + file.errorString() + u'.');
    auto access = fromJson<LocalAccess>(file.readAll(), UnknownFields::Skip);
    if (!access) return refuse(file.fileName() + " is damaged. Restarting the server writes it anew.");
    return access;
}

Result<void> LocalAccess::write(const QString& dataDir) const {
    QSaveFile file(pathIn(dataDir));
    if (file.open(QIODevice::WriteOnly) && file.setPermissions(QFile::ReadOwner | QFile::WriteOwner) &&
        file.write(toJson(*this) + '\n') > 0 && file.flush() && file.commit())
        return {};
    return fail(ErrorKind::Unavailable, "data_folder_unwritable",
                "Can't write " + file.fileName() + ": " + file.errorString() + u'.');
}

} // namespace waypost::api
