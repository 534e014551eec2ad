#pragma once

#include "server/base/Result.h"

#include <QTemporaryFile>

namespace waypost::ctl {

inline constexpr const char* forceHelp = "Replace the file if it exists";

tl::unexpected<Error> fileExists(const QString& path);

// A file that appears under its name only when it is whole and on the disk. Until then it has no name,
// where the file system allows that, so even a killed program leaves nothing behind.
class NewFile {
public:
    NewFile(QString path, bool mayReplace) : m_path(std::move(path)), m_mayReplace(mayReplace) {}

    // Only its owner can read it.
    Result<void> open();
    // Gives it the mode that any other program's new file would have.
    void letOthersRead();
    Result<void> write(const QByteArray& bytes);
    Result<void> commit();

private:
    [[nodiscard]] tl::unexpected<Error> cannotWrite(const QString& cause) const;

    QString m_path;
    bool m_mayReplace;
    QTemporaryFile m_file;
};

} // namespace waypost::ctl
