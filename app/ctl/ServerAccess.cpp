#include "app/ctl/ServerAccess.h"

#include "app/ctl/Listener.h"
#include "app/ctl/Outcome.h"
#include "server/api/LocalAccess.h"
#include "server/base/SettingsSources.h"
#include "server/client/ServerAddress.h"

#include <QFileInfo>

#include <algorithm>

namespace waypost::ctl {
namespace {

Result<ServerAccess> remoteServer(const QString& address, const QString& key, bool allowHttp) {
    const QUrl url(address, QUrl::StrictMode);
    if (!isServerAddress(url))
        return wrongUsage("WAYPOST_URL must be a server's address, like https://go.example.org.");
    if (key.isEmpty())
        return wrongUsage(
            "WAYPOST_URL needs a key in WAYPOST_KEY. To make one, run \"waypostctl key create\" "
            "where the server runs.");
    if (exposesKey(url) && !allowHttp)
        return wrongUsage("Over plain HTTP, anyone on the way to " + url.host() +
                          " could read the key, so it was not sent. Use https:// in WAYPOST_URL, or, on a "
                          "network that you trust, add --allow-http or set WAYPOST_ALLOW_HTTP=1.");
    return ServerAccess{url, key};
}

// A server that is killed leaves its local.json behind, and any program may take its port.
Result<ServerAccess> localServer(const QString& dataDir) {
    WAYPOST_TRY(const api::LocalAccess access, api::LocalAccess::read(dataDir));
    const QUrl url(access.url);
    if (!listensAt(url, access.pid, QFileInfo(api::LocalAccess::pathIn(dataDir)).ownerId()))
        return fail(ErrorKind::Unreachable, "no_local_server",
                    QString("The Waypost server on the data folder %1 (process %2) is no longer running.")
                        .arg(dataDir, QString::number(access.pid)));
    return ServerAccess{url, access.token};
}

} // namespace

Result<ServerAccess> findServer(const ServerChoice& choice, const QProcessEnvironment& environment) {
    if (choice.dataDir) return localServer(*choice.dataDir);

    const QString address = environment.value("WAYPOST_URL").trimmed();
    const QString key = environment.value("WAYPOST_KEY").trimmed();
    if (std::ranges::any_of(key, [](QChar c) { return c <= u' ' || c > u'~'; }))
        return wrongUsage("WAYPOST_KEY holds a space, a line break or another character that no key has.");
    if (!address.isEmpty())
        return remoteServer(address, key, choice.allowHttp || environment.value("WAYPOST_ALLOW_HTTP") == "1");

    WAYPOST_TRY(ServerAccess server, localServer(defaultDataDir(environment)));
    // Whoever sets a key means to act as its account, not as the admin.
    if (!key.isEmpty()) server.key = key;
    return server;
}

} // namespace waypost::ctl
