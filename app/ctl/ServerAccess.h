#pragma once

#include "server/base/Result.h"

#include <QProcessEnvironment>
#include <QUrl>

#include <optional>

namespace waypost::ctl {

struct ServerAccess {
    QUrl url;
    QString key;
};

// The server on the data folder that a flag names, else the one at WAYPOST_URL, else the one on the
// default data folder. The token in local.json goes to the process that wrote it, and nowhere else.
Result<ServerAccess> findServer(const std::optional<QString>& dataDir,
                                const QProcessEnvironment& environment);

} // namespace waypost::ctl
