#pragma once

#include "server/base/Descriptor.h"
#include "server/base/Result.h"

namespace waypost {

// A data folder that this process alone is using. The kernel holds the lock, so a crash frees it.
class DataFolder {
public:
    // Makes the folder if need be, readable by its owner alone.
    static Result<DataFolder> claim(const QString& path);

    [[nodiscard]] const QString& path() const { return m_path; }

    // The same for two processes only if they would contend for the same lock.
    [[nodiscard]] QByteArray identity() const;

private:
    DataFolder(QString path, Descriptor lock) : m_path(std::move(path)), m_lock(std::move(lock)) {}

    QString m_path;
    Descriptor m_lock;
};

} // namespace waypost
