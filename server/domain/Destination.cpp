#include "server/domain/Destination.h"

#include "server/domain/Code.h"
#include "server/domain/Host.h"

#include <QRegularExpression>

#include <algorithm>

namespace waypost {
namespace {

auto refuse(const QString& detail) {
    return fail(ErrorKind::Invalid, "invalid_url", detail);
}

auto refuseLength() {
    return fail(ErrorKind::Invalid, "url_too_long",
                QString("The URL is longer than %1 bytes once encoded.").arg(Destination::maxBytes));
}

Result<int> parsePort(const QString& digits, const QString& scheme) {
    if (digits.isEmpty()) return 0;
    bool fits = false;
    const int port = digits.toUShort(&fits);
    if (!fits || !std::ranges::all_of(digits, [](QChar c) { return c >= u'0' && c <= u'9'; }))
        return refuse("The URL's port must be a number up to 65535.");
    return port == (scheme == "https" ? 443 : 80) ? 0 : port;
}

} // namespace

QByteArray encodeUrlText(QStringView text) {
    QByteArray encoded;
    encoded.reserve(text.size());
    for (const char c : text.toUtf8()) {
        if (c == ' ' || static_cast<unsigned char>(c) > 0x7f)
            encoded += QByteArray(1, c).toPercentEncoding();
        else
            encoded += c;
    }
    return encoded;
}

Result<Destination> Destination::parse(const QString& text) {
    const QString url = text.trimmed();
    if (url.isEmpty()) return refuse("The URL is empty.");
    if (url.size() > maxBytes) return refuseLength();
    if (!url.isValidUtf16()) return refuse("The URL is not valid Unicode text.");
    if (std::ranges::any_of(url, [](QChar c) { return c.category() == QChar::Other_Control; }))
        return refuse("The URL holds a line break, a tab or another control character.");

    // Browsers end the host at a backslash too.
    static const QRegularExpression shape(R"(\A([Hh][Tt][Tt][Pp][Ss]?)://([^/\\?#]*))");
    const auto match = shape.match(url);
    if (!match.hasMatch()) return refuse("The URL must start with http:// or https://.");
    const QString scheme = match.captured(1).toLower();
    const QString authority = match.captured(2);
    if (authority.contains(u'@')) return refuse("The URL must not hold a user name or password.");

    static const QRegularExpression secondScheme(R"(\Ahttps?://https?:?//)",
                                                 QRegularExpression::CaseInsensitiveOption);
    if (url.contains(secondScheme))
        return refuse("The URL starts with http:// or https:// twice. Remove one.");

    const qsizetype colon = authority.indexOf(
        u':', authority.startsWith(u'[') ? std::max<qsizetype>(authority.indexOf(u']'), 0) : 0);
    const QString portPart = colon < 0 ? QString() : authority.mid(colon);
    WAYPOST_TRY(const Host host, Host::parse(authority.chopped(portPart.size())));

    Destination destination;
    WAYPOST_TRY(destination.m_port, parsePort(portPart.mid(1), scheme));
    destination.m_host = host.identity;
    destination.m_url = scheme.toLatin1() + "://" + host.spelling + portPart.toLatin1();
    destination.m_pathStart = destination.m_url.size();
    destination.m_url += encodeUrlText(QStringView(url).mid(match.capturedEnd()));
    if (destination.m_url.size() > maxBytes) return refuseLength();
    return destination;
}

// The path that a browser would send, without a trailing slash.
QString Destination::resolvedPath() const {
    static const QRegularExpression queryOrFragment("[?#].*");
    static const QRegularExpression slash(R"([/\\])");
    QStringList resolved;
    for (QString segment : QString::fromLatin1(m_url.mid(m_pathStart))
                               .remove(queryOrFragment)
                               .split(slash, Qt::SkipEmptyParts)) {
        segment.replace("%2e", ".", Qt::CaseInsensitive);
        if (segment == ".." && !resolved.isEmpty()) resolved.removeLast();
        if (segment != ".." && segment != ".") resolved << u'/' + segment;
    }
    return resolved.join(QString());
}

bool Destination::isShortLinkUnder(const Destination& base) const {
    // The scheme is ignored, since a site's http address usually leads to its https one.
    if (m_host != base.m_host || m_port != base.m_port) return false;
    const QString prefix = base.resolvedPath();
    const QString path = resolvedPath();
    if (!path.startsWith(prefix)) return false;
    const auto code = Code::fromPath(path.mid(prefix.size()).toStdString());
    return code && !code->isRouteName();
}

std::string withQuery(std::string url, std::string_view query) {
    if (query.empty()) return url;
    const std::size_t end = std::min(url.find('#'), url.size());
    const std::string_view address = std::string_view(url).substr(0, end);
    const std::size_t mark = address.find('?');
    std::string separator = mark == std::string_view::npos ? "?" : "&";
    if (mark != std::string_view::npos && (mark + 1 == end || address.ends_with('&'))) separator.clear();
    return url.insert(end, separator.append(query));
}

bool isWithin(const QByteArray& host, const QByteArray& domain) {
    return host == domain || host.endsWith('.' + domain);
}

Result<QByteArray> parseTypedHost(const QString& typed) {
    const QString name = typed.trimmed().startsWith("*.") ? typed.trimmed().mid(2) : typed;
    const auto url = Destination::parse(withDefaultScheme(name));
    if (url && !url->host().contains('*')) return url->host();
    return fail(ErrorKind::Invalid, "invalid_host",
                u'"' + typed.left(100) + "\" is not a host name, like example.org.");
}

QString withDefaultScheme(const QString& typed) {
    // "example.org:8080/a" has a port, and "mailto:a@example.org" a scheme.
    static const QRegularExpression hasScheme(R"(\A[A-Za-z][A-Za-z0-9+.-]*:(?!\d+(?:[/?#]|\z)))");
    QString text = typed.trimmed();
    if (text.isEmpty() || text.contains(hasScheme)) return text;
    return (text.startsWith("//") ? QString("https:") : QString("https://")) + text;
}

} // namespace waypost
