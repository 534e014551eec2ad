#pragma once

#include "server/links/LinkCreator.h"
#include "server/links/LinkEditor.h"
#include "server/links/LinkFinder.h"
#include "server/routes/ApiRoutes.h"

namespace waypost::routes {

void addCreateRoutes(ApiRoutes& routes, LinkCreator& creator);
void addFindRoutes(ApiRoutes& routes, LinkFinder& finder);
void addEditRoutes(ApiRoutes& routes, LinkEditor& editor);

} // namespace waypost::routes
