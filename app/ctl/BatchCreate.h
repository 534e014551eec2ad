#pragma once

#include "app/ctl/Session.h"
#include "app/ctl/UrlList.h"

namespace waypost::ctl {

// Makes a link like `model` to each URL, in batches, and reports every line. A bad line fails alone.
// Lines that meet the account's limit are sent again when it allows.
// A batch that fails as a whole ends the work, and the message says which lines are left.
Result<void> createEach(Session& session, std::vector<ListedUrl> urls, const api::CreateLink& model);

} // namespace waypost::ctl
