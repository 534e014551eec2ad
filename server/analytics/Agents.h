#pragma once

#include <string_view>

namespace waypost {

// Crawlers, and the programs that fetch a link to show a preview of it in a chat or a feed.
bool isBot(std::string_view userAgent);

} // namespace waypost
