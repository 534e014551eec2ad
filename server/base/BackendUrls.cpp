#include "server/base/BackendUrls.h"

#include <QRegularExpression>
#include <QUrl>
#include <QUrlQuery>

namespace waypost {
namespace {

auto refuse(const QString& shape) {
    return fail(ErrorKind::Invalid, "invalid_url",
                "It must look like " + shape +
                    ". In a password, write @ as %40, / as %2F, ? as %3F, # as %23 and % as %25.");
}

} // namespace

Result<RedisUrl> RedisUrl::parse(const QString& text) {
    const QUrl url(text, QUrl::StrictMode);
    QUrlQuery query(url);
    const QString caFile = query.queryItemValue("cacert", QUrl::FullyDecoded);
    const bool tls = url.scheme() == "rediss";
    if (tls) query.removeQueryItem("cacert");
    bool isNumber = true;
    const int database = url.path().size() > 1 ? url.path().mid(1).toUShort(&isNumber) : 0;
    if (!url.isValid() || (!tls && url.scheme() != "redis") || url.host().isEmpty() || !isNumber ||
        !query.isEmpty() || url.hasFragment())
        return refuse("redis://USER:PASSWORD@HOST:6379/0, or for TLS rediss://HOST:6379/0?cacert=FILE");
    // As redis-cli has it, a lone word before the @ is the password.
    const bool hasUser = url.userInfo().contains(u':');
    return RedisUrl{url.host(),
                    static_cast<quint16>(url.port(6379)),
                    tls,
                    caFile,
                    hasUser ? url.userName().toUtf8() : QByteArray(),
                    (hasUser ? url.password() : url.userName()).toUtf8(),
                    database};
}

QString RedisUrl::address() const {
    return (host.contains(u':') ? u'[' + host + u']' : host) + u':' + QString::number(port);
}

Result<QString> parsePostgresUrl(const QString& text) {
    // After a stray @ or /, libpq would take part of the password for a host or a port, and print it.
    static const QRegularExpression shape(R"(\Apostgres(ql)?://([^@/]*@)?[^@]*\z)");
    if (!shape.match(text).hasMatch()) return refuse("postgresql://USER:PASSWORD@HOST:5432/DATABASE");
    return text;
}

Result<QStringList> parsePostgresUrls(const QString& text) {
    static const QRegularExpression between(R"(\s*,\s*(?=\w+://|\z))");
    QStringList urls = text.split(between, Qt::SkipEmptyParts);
    for (const QString& url : std::as_const(urls)) WAYPOST_CHECK(parsePostgresUrl(url));
    return urls;
}

QString withoutCredentials(QString text) {
    static const QRegularExpression credentials(R"((?<=://)(?!USER:PASSWORD@)\S*@|(?<=password=)[^&\s"]*)");
    return text.replace(credentials, "***");
}

} // namespace waypost
