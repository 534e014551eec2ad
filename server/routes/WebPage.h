#pragma once

#include "server/http/Router.h"

namespace waypost::routes {

// Answers /app, /app/ and /app/{file} from resources/app.
http::Action servingWebPage();

} // namespace waypost::routes
