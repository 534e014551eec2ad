#pragma once

#include "server/base/SettingsSources.h"

namespace CLI { // NOLINT(readability-identifier-naming)
class App;
}

namespace waypost {

// Reads the flags that waypost and waypostd share, and whatever `addMore` adds. After --help, --version
// or wrong usage, it has said what there is to say, and gives the status to exit with instead.
tl::expected<SettingsSources, int> parseServerFlags(int argc, char** argv, const std::string& description,
                                                    const std::function<void(CLI::App&)>& addMore = {});

} // namespace waypost
