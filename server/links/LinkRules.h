#pragma once

#include "server/api/LinkTypes.h"
#include "server/links/Site.h"

// What a request may put into a link. An error names the field at fault.
namespace waypost {

// A link without its id and owner, and without a code unless the request chose one.
// For the audit trail. A new link has no `before`.
api::FieldChanges differences(const Link* before, const Link& after);

Result<Link> draftLink(const api::CreateLink& request, const Site& site, Time now);
Result<void> applyEdit(Link& link, const api::EditLink& edit, const Site& site, Time now);

} // namespace waypost
