#include "app/ctl/CodeArgument.h"

#include "server/domain/Code.h"
#include "server/domain/Destination.h"

namespace waypost::ctl {
namespace {

Result<void> checkHost(Session& session, const QUrl& shortUrl) {
    const auto isOnHostOf = [&](const QUrl& url) {
        return url.host(QUrl::FullyEncoded) == shortUrl.host(QUrl::FullyEncoded);
    };
    WAYPOST_TRY(const QUrl address, session.address());
    if (isOnHostOf(address)) return {};
    WAYPOST_TRY(const QUrl base, session.baseUrl());
    if (isOnHostOf(base)) return {};
    return fail(ErrorKind::Invalid, "foreign_url",
                QString("This URL is on %1, but this server's short links are on %2.")
                    .arg(shortUrl.host(), base.host()));
}

} // namespace

Result<QString> codeIn(Session& session, const QString& typed) {
    const bool isUrl = typed.contains(u'/');
    const QUrl url(withDefaultScheme(typed));
    // Only the last part of a path is the code, since a server's base URL may have a path of its own.
    const QString name = isUrl ? url.path(QUrl::FullyEncoded).section(u'/', -1, -1, QString::SectionSkipEmpty)
                               : typed.trimmed();
    const auto code = Code::fromPath('/' + name.toStdString());
    if (!code || (isUrl && url.host().isEmpty()))
        return fail(ErrorKind::Invalid, "invalid_code",
                    u'"' + typed + "\" is neither a code nor a short URL.");
    if (isUrl) WAYPOST_CHECK(checkHost(session, url));
    return code->text();
}

} // namespace waypost::ctl
