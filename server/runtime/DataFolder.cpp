#include "server/runtime/DataFolder.h"

#include <QDir>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <filesystem>

namespace waypost {

Result<DataFolder> DataFolder::claim(const QString& path) {
    const QDir folder(QDir(path).absolutePath());
    const auto unwritable = [&](int error) {
        return fail(ErrorKind::Unavailable, "data_folder_unwritable",
                    "Can't write to the data folder " + folder.path() + ": " + qt_error_string(error) +
                        ". Mend that, or choose another with --data-dir.");
    };

    std::error_code error;
    const std::filesystem::path native = folder.filesystemPath();
    if (std::filesystem::create_directories(native, error))
        std::filesystem::permissions(native, std::filesystem::perms::owner_all, error);
    if (error) return unwritable(error.value());

    Descriptor lock(open((native / "waypost.lock").c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0600));
    if (!lock.isOpen()) return unwritable(errno);
    if (flock(lock.get(), LOCK_EX | LOCK_NB) == 0) return DataFolder(folder.path(), std::move(lock));
    if (errno != EWOULDBLOCK) return unwritable(errno);
    return fail(ErrorKind::Conflict, "data_folder_locked",
                "The data folder " + folder.path() +
                    " is locked: another Waypost is already running on it. Stop that one, or choose another "
                    "folder with --data-dir.");
}

QByteArray DataFolder::identity() const {
    struct stat file{};
    fstat(m_lock.get(), &file);
    return QByteArrayList{QSysInfo::machineHostName().toUtf8(), QSysInfo::bootUniqueId(),
                          QByteArray::number(quint64{file.st_dev}), QByteArray::number(quint64{file.st_ino})}
        .join(' ');
}

} // namespace waypost
