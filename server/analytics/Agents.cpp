#include "server/analytics/Agents.h"

#include "server/base/Bytes.h"

#include <QRegularExpression>

namespace waypost {

bool isBot(std::string_view userAgent) {
    // Cubot makes phones.
    static const QRegularExpression pattern(
        R"((?<!cu)bot\b|crawler|spider|preview|facebookexternalhit|meta-externalagent|\Awhatsapp/|slack-imgproxy|)"
        R"(embedly|iframely|mastodon/|bluesky cardyb|synapse \(|vkshare|google-pagerenderer|googleother)",
        QRegularExpression::CaseInsensitiveOption);
    return toText(userAgent).contains(pattern);
}

} // namespace waypost
