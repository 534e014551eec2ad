#include "server/routes/Pages.h"

#include "server/base/Bytes.h"
#include "server/domain/Destination.h"

#include <QCryptographicHash>
#include <QResource>

namespace waypost::routes {

QByteArray resource(const QString& name) {
    return QResource(":/resources/" + name).uncompressedData();
}

http::Response Pages::page(int status, const QString& heading, const QString& advice,
                           const QString& more) const {
    QString html = m_template;
    // Users' text goes in last, so that nothing in it is taken for a placeholder.
    html.replace("{{heading}}", heading.toHtmlEscaped())
        .replace("{{advice}}", advice.toHtmlEscaped())
        .replace("{{more}}", more.isEmpty() ? QString("<small>%1</small>").arg(status) : more);
    auto response = http::Response::of(status, "text/html; charset=utf-8", html.toUtf8());
    response.addHeader("X-Robots-Tag", "noindex");
    response.addHeader("Content-Security-Policy", m_policy);
    return response;
}

Pages::Pages() : m_template(QString::fromUtf8(resource("pages/notice.html"))) {
    const QByteArray script = m_template.section("<script>", 1).section("</script>", 0, 0).toUtf8();
    m_policy = "default-src 'none'; img-src 'self'; style-src 'unsafe-inline'; frame-ancestors 'none'; "
               "script-src 'sha256-" +
               QCryptographicHash::hash(script, QCryptographicHash::Sha256).toBase64().toStdString() + '\'';

    notFound = page(404, "There is no such link",
                    "Check the address for a slip. Capital and small letters can differ, and O and 0, or l "
                    "and 1, look alike.");
    expired = page(410, "This link has expired",
                   "It worked for a limited time. Ask whoever gave it to you for a new one.");
    usedUp = page(410, "This link has been used up",
                  "It could be opened only so many times. Ask whoever gave it to you for a new one.");
    withdrawn = page(410, "This link is no longer available",
                     "It has been withdrawn. Ask whoever gave it to you for a new one.");
    unavailable = page(503, "This link can't be looked up just now",
                       "The fault is ours, and should be brief. Please try again in a moment.");
    unavailable.addHeader("Retry-After", "2");
    limited = page(429, "Too many requests have come from your network",
                   "Check the address for a slip, and try again in a little while.");
    home = page(404, "Short links start here",
                "This address alone leads nowhere. A whole link has a code after the slash.");
}

const http::Response& Pages::gone(LinkStatus status) const {
    if (status == LinkStatus::Expired) return expired;
    return status == LinkStatus::UsedUp ? usedUp : withdrawn;
}

http::Response Pages::form(const Redirect& link, std::string_view referrer, int status,
                           const QString& complaint) const {
    const bool hasPassword = !link.passwordHash.isEmpty();
    QString fields = R"(<input type="hidden" name="from" value=")" +
                     toText(referrer.substr(0, 100)).toHtmlEscaped() + "\">";
    if (hasPassword)
        fields += R"(<input type="password" name="password" aria-label="Password" placeholder="Password" )"
                  R"(autocomplete="off" required autofocus>)";
    if (!complaint.isEmpty()) fields += R"(<p role="alert">)" + complaint.toHtmlEscaped() + "</p>";
    const QString limit =
        link.isLimited ? QString("It can be opened only so many times, and this counts as one.") : QString();
    return page(status, hasPassword ? QString("This link needs a password") : QString("Open this link?"),
                hasPassword ? ("Whoever gave you the link knows it. " + limit).trimmed() : limit,
                R"(<form method="post">)" + fields + "<button>Open the link</button></form>");
}

http::Response Pages::preview(const Redirect& link, const std::string& onward) const {
    const QString url = QString::fromStdString(link.destination);
    return page(200, "Where this link leads", "Nothing has been opened yet.",
                QString(R"(<strong>%1</strong><code>%2</code><a href="%3">Open the link</a>)")
                    .arg(QString::fromLatin1(parseTypedHost(url).value_or(QByteArray())).toHtmlEscaped(),
                         url.toHtmlEscaped(), toText(onward).toHtmlEscaped()));
}

} // namespace waypost::routes
