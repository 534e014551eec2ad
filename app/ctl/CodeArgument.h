#pragma once

#include "app/ctl/Session.h"

namespace waypost::ctl {

inline constexpr const char* codeHelp = "A link's code, CODE@DOMAIN, or its whole short URL";

// The link that was typed, as api::Link::name() gives it. A short URL may lack its scheme. It must name
// this server, as the same code means another link on any other.
Result<QString> codeIn(Session& session, const QString& typed);

} // namespace waypost::ctl
