#pragma once

#include "server/base/Result.h"

#include <QProcessEnvironment>
#include <QUrl>

#include <optional>

namespace waypost::ctl {

// What the command line says of it.
struct ServerChoice {
    std::optional<QString> dataDir;
    bool allowHttp = false;
};

struct ServerAccess {
    QUrl url;
    QString key;
};

// The server on the data folder that a flag names, else the one at WAYPOST_URL, else the one on the
// default data folder. The token in local.json goes to the process that wrote it, and nowhere else.
// A key leaves this machine only over HTTPS, unless plain HTTP is allowed.
Result<ServerAccess> findServer(const ServerChoice& choice, const QProcessEnvironment& environment);

} // namespace waypost::ctl
