#include "app/ctl/LinkOptions.h"

#include "server/domain/Destination.h"

namespace waypost::ctl {

Result<api::Tags> tagsIn(const QString& typed) {
    const auto tags = parseTags(typed.split(u','));
    if (!tags) return wrongUsage(tags.error().detail);
    return api::Tags(tags->begin(), tags->end());
}

void LinkOptions::declare(const Syntax& syntax) {
    syntax.option("-t,--title", "TEXT", title, "A name to find the link by");
    syntax.option("--tags", "TAGS", tags, "All its tags, with commas between");
    syntax.option("-e,--expires", "WHEN", expiry,
                  "A date (2031-01-01, at 00:00 UTC) or a time with an offset (2031-01-01T09:00:00+01:00)");
    syntax.number("--max-clicks", 1, std::numeric_limits<int>::max(), maxClicks,
                  "Let it work this many times in all");
    password.declare(syntax);
    syntax.number("--redirect-status", 301, 308, redirectStatus, "301, 302 (the default), 307 or 308");
    syntax.flag("--forward-query", forwardQuery, "Add a visitor's query to the destination's own");
    syntax.flag("--strict", strict, "Have a node that is cut off from the database refuse the link");
    syntax.filledOption("--utm-source", "TEXT", campaign.source, "Set utm_source in the destination");
    syntax.filledOption("--utm-medium", "TEXT", campaign.medium, "Set utm_medium");
    syntax.filledOption("--utm-campaign", "TEXT", campaign.name, "Set utm_campaign");
    syntax.filledOption("--utm-term", "TEXT", campaign.term, "Set utm_term");
    syntax.filledOption("--utm-content", "TEXT", campaign.content, "Set utm_content");
}

Result<std::optional<api::Tags>> LinkOptions::parsedTags() const {
    if (!tags) return std::nullopt;
    WAYPOST_TRY(api::Tags parsed, tagsIn(*tags));
    return parsed;
}

bool LinkOptions::hasCampaign() const {
    return !campaign.addedTo({}).isEmpty();
}

QString LinkOptions::destination(const QString& typed) const {
    const QString url = withDefaultScheme(typed);
    return hasCampaign() ? campaign.addedTo(url) : url;
}

} // namespace waypost::ctl
