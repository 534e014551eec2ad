#include "app/ctl/NewFile.h"

#include "server/base/Descriptor.h"

#include <QFileInfo>

#include <fcntl.h>
#include <sys/stat.h>

#include <csignal>

namespace waypost::ctl {

tl::unexpected<Error> fileExists(const QString& path) {
    return fail(ErrorKind::Conflict, "file_exists",
                u'"' + path + "\" exists already. To replace it, add --force.");
}

Result<void> NewFile::open() {
    const QFileInfo target(m_path);
    if (target.fileName().isEmpty() || (target.exists() && !target.isFile()) || target.isSymLink())
        return fail(ErrorKind::Conflict, "not_a_file",
                    u'"' + m_path + "\" is a folder, a link or a device. Give the name of an ordinary file.");
    if (target.exists() && !m_mayReplace) return fileExists(m_path);
    (void)std::signal(SIGXFSZ, SIG_IGN); // so that a limit on the size is reported as a full disk is
    m_file.setFileTemplate(target.absolutePath() + "/.waypostctl-XXXXXX");
    if (!m_file.open()) return cannotWrite(m_file.errorString());
    return {};
}

void NewFile::letOthersRead() {
    const mode_t mask = umask(0);
    umask(mask);
    fchmod(m_file.handle(), DEFFILEMODE & ~mask);
}

Result<void> NewFile::write(const QByteArray& bytes) {
    // Qt has no words for a write that a full disk cut short.
    if (m_file.write(bytes) != bytes.size() || !m_file.flush()) return cannotWrite(qt_error_string());
    return {};
}

Result<void> NewFile::commit() {
    if (fsync(m_file.handle()) != 0) return cannotWrite(qt_error_string());
    // Qt's rename never replaces a file, not even one that has appeared since open().
    if (!m_mayReplace && !m_file.rename(m_path)) return cannotWrite(m_file.errorString());
    if (m_mayReplace && std::rename(QFile::encodeName(m_file.fileName()).constData(),
                                    QFile::encodeName(m_path).constData()) != 0)
        return cannotWrite(qt_error_string());
    m_file.setAutoRemove(false);

    const Descriptor folder(
        ::open(QFile::encodeName(QFileInfo(m_path).path()).constData(), O_RDONLY | O_CLOEXEC));
    // Some file systems can't sync a folder, and say so with EINVAL.
    if (folder.isOpen() && fsync(folder.get()) != 0 && errno != EINVAL) return cannotWrite(qt_error_string());
    return {};
}

tl::unexpected<Error> NewFile::cannotWrite(const QString& cause) const {
    return fail(ErrorKind::Unavailable, "file_unwritable", "Can't write \"" + m_path + "\": " + cause + u'.');
}

} // namespace waypost::ctl
