#pragma once

#include "app/ctl/Session.h"

namespace waypost::ctl {

inline constexpr const char* codeHelp = "A link's code, or its whole short URL";

// The code in what was typed: a code, or a short URL with or without its scheme. A URL must name this
// server, as the same code means another link on any other.
Result<QString> codeIn(Session& session, const QString& typed);

} // namespace waypost::ctl
