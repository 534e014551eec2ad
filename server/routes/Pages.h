#pragma once

#include "server/domain/Resolution.h"
#include "server/http/Response.h"

namespace waypost::routes {

// What a visitor sees instead of a redirect.
struct Pages {
    Pages();

    // None of these holds anything from a request or a link.
    http::Response notFound;
    http::Response expired;
    http::Response usedUp;
    http::Response withdrawn;
    http::Response unavailable;
    http::Response limited;
    http::Response home;

    [[nodiscard]] const http::Response& gone(LinkStatus status) const;
    // The form before a protected link. It passes on the host that the visitor came from.
    [[nodiscard]] http::Response form(const Redirect& link, std::string_view referrer, int status = 200,
                                      const QString& complaint = {}) const;
    [[nodiscard]] http::Response preview(const Redirect& link, const std::string& onward) const;

private:
    // `more` is HTML.
    [[nodiscard]] http::Response page(int status, const QString& heading, const QString& advice,
                                      const QString& more = {}) const;

    QString m_template;
    std::string m_policy; // allows the template's own script, and no other
};

// A file of resources/ that was built into the program.
QByteArray resource(const QString& name);

} // namespace waypost::routes
