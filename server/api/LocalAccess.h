#pragma once

#include "server/base/Result.h"

namespace waypost::api {

// local.json: how programs of the same user reach a running server without a key.
struct LocalAccess {
    QString url;   // the private loopback port
    QString token; // an admin's, for this run
    qint64 pid = 0;

    static QString pathIn(const QString& dataDir);
    // Fails with Unreachable if no server is running on that folder.
    static Result<LocalAccess> read(const QString& dataDir);
    [[nodiscard]] Result<void> write(const QString& dataDir) const;

    static void fields(auto& self, auto&& field) {
        field("url", self.url);
        field("token", self.token);
        field("pid", self.pid);
    }
};

} // namespace waypost::api
