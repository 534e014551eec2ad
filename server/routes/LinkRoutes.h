#pragma once

#include "server/links/LinkCreator.h"
#include "server/links/LinkEditor.h"
#include "server/links/LinkFinder.h"
#include "server/links/LinkImporter.h"
#include "server/links/SiteEditor.h"
#include "server/routes/ApiRoutes.h"

namespace waypost::routes {

void addCreateRoutes(ApiRoutes& routes, LinkCreator& creator, const LinkImporter& importer);
void addFindRoutes(ApiRoutes& routes, LinkFinder& finder, const Site& site);
void addEditRoutes(ApiRoutes& routes, LinkEditor& editor, const Site& site);
void addSiteRoutes(ApiRoutes& routes, const SiteEditor& editor);

// The link that the path's {code} and the parameter "domain" name.
Result<LinkName> linkNameOf(const Call& call, const Site& site);
http::Response withVersion(http::Response response, const api::Link& link);
Result<void> checkBatchSize(std::size_t size, const QString& field);

} // namespace waypost::routes
