#pragma once

#include "server/base/SettingsSources.h"

namespace waypost {

// Reads the flags that waypost and waypostd share. After --help, --version or wrong usage, it has
// said what there is to say, and gives the status to exit with instead.
tl::expected<SettingsSources, int> parseServerFlags(int argc, char** argv, const std::string& description);

} // namespace waypost
