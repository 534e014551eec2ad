#include "server/routes/Pages.h"

#include <QResource>

namespace waypost::routes {
namespace {

http::Response page(int status, const QString& heading, const QString& advice) {
    QString html = QString::fromUtf8(resource("pages/notice.html"));
    html.replace("{{status}}", QString::number(status))
        .replace("{{heading}}", heading.toHtmlEscaped())
        .replace("{{advice}}", advice.toHtmlEscaped());
    auto response = http::Response::of(status, "text/html; charset=utf-8", html.toUtf8());
    response.addHeader("X-Robots-Tag", "noindex");
    response.addHeader(
        "Content-Security-Policy",
        "default-src 'none'; img-src 'self'; style-src 'unsafe-inline'; frame-ancestors 'none'");
    return response;
}

} // namespace

QByteArray resource(const QString& name) {
    return QResource(":/resources/" + name).uncompressedData();
}

Pages::Pages()
    : notFound(page(404, "There is no such link",
                    "Check the address for a slip. Capital and small letters can differ, and O and 0, or l "
                    "and 1, look alike.")),
      expired(page(410, "This link has expired",
                   "It worked for a limited time. Ask whoever gave it to you for a new one.")),
      withdrawn(page(410, "This link is no longer available",
                     "It has been withdrawn. Ask whoever gave it to you for a new one.")),
      unavailable(page(503, "This link can't be looked up just now",
                       "The fault is ours, and should be brief. Please try again in a moment.")),
      limited(page(429, "Too many requests have come from your network",
                   "Check the address for a slip, and try again in a little while.")),
      home(page(404, "Short links start here",
                "This address alone leads nowhere. A whole link has a code after the slash.")) {
    unavailable.addHeader("Retry-After", "2");
}

} // namespace waypost::routes
