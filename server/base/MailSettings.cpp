#include "server/base/MailSettings.h"

#include <QHostAddress>
#include <QRegularExpression>
#include <QUrl>
#include <QUrlQuery>

namespace waypost {

Result<QString> parseMailAddress(const QString& text) {
    static const QRegularExpression shape(
        R"(\A[\w!#$%&'*+/=?^`{|}~-]+(\.[\w!#$%&'*+/=?^`{|}~-]+)*@[a-z0-9-]+(\.[a-z0-9-]+)*\z)");
    const QString typed = text.trimmed();
    QString address = typed.size() > 254 ? QString()
                                         : typed.section(u'@', 0, -2) + u'@' +
                                               QString::fromLatin1(QUrl::toAce(typed.section(u'@', -1)));
    if (shape.match(address).hasMatch()) return address;
    return fail(ErrorKind::Invalid, "invalid_email",
                u'"' + typed.left(60) + "\" is not one mail address, like name@example.org.");
}

Result<Sender> Sender::parse(const QString& text) {
    static const QRegularExpression named(R"re(\A"?([^\p{Cc}"<>\\]{0,100}?)"?\s*<([^<>]*)>\z)re");
    const auto match = named.match(text);
    WAYPOST_TRY(const QString address, parseMailAddress(match.hasMatch() ? match.captured(2) : text));
    return Sender{match.captured(1), address};
}

Result<MailUrl> MailUrl::parse(const QString& text) {
    static const QHash<QString, int> usualPorts{{"smtp", 587}, {"smtps", 465}, {"https", 443}, {"http", 80}};
    QUrl url(text, QUrl::StrictMode);
    QUrlQuery options(url);
    const bool isLocal = url.host() == "localhost" || QHostAddress(url.host()).isLoopback();
    MailUrl mail{.isApi = url.scheme().startsWith("http"),
                 .user = url.userName().toUtf8(),
                 .password = url.password().toUtf8(),
                 .startTls = isLocal ? Tls::IfOffered : Tls::Required,
                 .caFile = options.queryItemValue("cacert", QUrl::FullyDecoded)};
    options.removeQueryItem("cacert");
    if (url.scheme() == "smtp" && options.queryItemValue("tls") == "off") {
        mail.startTls = Tls::Off;
        options.removeQueryItem("tls");
    }

    const bool hasPath = url.path().size() > 1;
    if (!url.isValid() || !usualPorts.contains(url.scheme()) || url.host().isEmpty() || !options.isEmpty() ||
        url.hasFragment() || (mail.isApi ? !url.userInfo().isEmpty() : hasPath))
        return fail(
            ErrorKind::Invalid, "invalid_url",
            "It must look like smtp://USER:PASSWORD@HOST:587, smtps://HOST or https://HOST/emails, and "
            "may end in ?cacert=FILE or ?tls=off. In a password, write @ as %40 and / as %2F.");
    if (url.scheme() == "http" && !isLocal)
        return fail(ErrorKind::Invalid, "invalid_url",
                    "http:// would send mail.api_key in the clear. Use https://.");

    url.setPort(url.port(usualPorts[url.scheme()]));
    if (mail.isApi && !hasPath) url.setPath("/emails");
    mail.server = url.adjusted(QUrl::RemoveUserInfo).authority();
    mail.url = url.toEncoded(QUrl::RemoveUserInfo | QUrl::RemoveQuery);
    return mail;
}

} // namespace waypost
