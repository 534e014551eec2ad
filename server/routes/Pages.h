#pragma once

#include "server/http/Response.h"

namespace waypost::routes {

// What a visitor sees instead of a redirect. No page holds anything from a request or a link.
struct Pages {
    Pages();

    http::Response notFound;
    http::Response expired;
    http::Response withdrawn;
    http::Response unavailable;
    http::Response limited;
    http::Response home;
};

// A file of resources/ that was built into the program.
QByteArray resource(const QString& name);

} // namespace waypost::routes
