#include "app/ctl/CodeArgument.h"

#include "server/domain/Code.h"
#include "server/domain/Destination.h"

namespace waypost::ctl {
namespace {

// What follows the code in the name of a link whose short URL is on `host`.
Result<QString> suffixFor(Session& session, const QString& host) {
    const auto domains = session.domains();
    // Without its database the server can't list its domains, but it still knows one that is named.
    if (!domains && domains.error().kind == ErrorKind::Unavailable) return QString(u'@' + host);
    WAYPOST_CHECK(domains);
    QStringList hosts;
    for (const api::Domain& domain : *domains) {
        if (domain.host == host) return domain.isDefault ? QString() : QString(u'@' + host);
        hosts << domain.host;
    }
    // The server answers with its default domain under any other name that reaches it.
    WAYPOST_TRY(const QUrl address, session.address());
    if (parseTypedHost(address.toString(QUrl::FullyEncoded)) == host.toLatin1()) return QString();
    return fail(
        ErrorKind::Invalid, "foreign_url",
        QString("This URL is on %1, but this server's short links are on %2.").arg(host, hosts.join(", ")));
}

std::optional<Code> codeNamed(QString name) {
    if (name.endsWith(u'+')) name.chop(1); // its preview page
    return Code::fromPath('/' + name.toStdString());
}

} // namespace

Result<QString> codeIn(Session& session, const QString& typed) {
    const auto refuse = [&] {
        return fail(ErrorKind::Invalid, "invalid_code",
                    u'"' + typed + "\" is neither a code nor a short URL.");
    };
    const bool isUrl = typed.contains(u'/');
    // Only the last part of a path is the code, since a server's base URL may have a path of its own.
    const auto code = codeNamed(isUrl ? QUrl(withDefaultScheme(typed))
                                            .path(QUrl::FullyEncoded)
                                            .section(u'/', -1, -1, QString::SectionSkipEmpty)
                                      : typed.trimmed().section(u'@', 0, 0));
    if (!code) return refuse();
    if (!isUrl && !typed.contains(u'@')) return code->text();

    const auto host = parseTypedHost(isUrl ? typed : typed.section(u'@', 1));
    if (!host) return refuse();
    if (!isUrl) return QString(code->text() + u'@' + QString::fromLatin1(*host));
    WAYPOST_TRY(const QString suffix, suffixFor(session, QString::fromLatin1(*host)));
    return QString(code->text() + suffix);
}

} // namespace waypost::ctl
