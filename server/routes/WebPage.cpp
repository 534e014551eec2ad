#include "server/routes/WebPage.h"

#include "server/routes/Pages.h"

#include <QDir>

namespace waypost::routes {
namespace {

// The page loads nothing but its own files, and talks to nothing but this server.
http::Response responseWith(const QString& file) {
    static const QHash<QString, std::string> types{
        {"html", "text/html"}, {"css", "text/css"}, {"js", "text/javascript"}};
    auto response =
        http::Response::of(200, types[file.section(u'.', -1)] + "; charset=utf-8", resource("app/" + file));
    response.addHeader(
        "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' blob:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'");
    response.addHeader("Referrer-Policy", "no-referrer");
    response.addHeader("X-Robots-Tag", "noindex");
    return response;
}

} // namespace

http::Action servingWebPage() {
    QHash<QString, http::Response> byPath{{"/app", responseWith("index.html")}};
    for (const QString& file : QDir(":/resources/app").entryList({"*.css", "*.js"}))
        byPath.insert("/app/" + file, responseWith(file));
    // The page's own URLs are relative, since base_url may have a path.
    byPath["/app/"].status = 302;
    byPath["/app/"].addHeader("Location", "../app");
    return [byPath, notFound = Pages().notFound](const http::Exchange& exchange) {
        exchange.respond(
            byPath.value(QString::fromStdString(std::string(exchange.request->path())), notFound));
    };
}

} // namespace waypost::routes
