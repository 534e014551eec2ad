#pragma once

#include "server/base/Result.h"

namespace waypost::ctl {

inline constexpr const char* codeHelp = "A link's code, or its whole short URL";

// The code in what was typed: a code, or a short URL with or without its scheme.
Result<QString> codeIn(const QString& typed);

} // namespace waypost::ctl
