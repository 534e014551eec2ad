#include "app/ctl/CodeArgument.h"
#include "app/ctl/LinkChanges.h"
#include "app/ctl/LinkOptions.h"
#include "app/ctl/OptionChange.h"
#include "app/ctl/commands/Commands.h"

namespace waypost::ctl {
namespace {

struct EditOptions {
    QString code;
    std::optional<QString> url;
    LinkOptions link;
    bool noTitle = false;
    bool noTags = false;
    bool noExpiry = false;
    bool noMaxClicks = false;
    bool noPassword = false;
    bool noForwardQuery = false;
    bool noStrict = false;
    std::optional<int> ifVersion;
};

std::optional<bool> ifSet(bool flag) {
    return flag ? std::optional(true) : std::nullopt;
}

// All but a new password, which is asked for only when the rest is right.
Result<api::EditLink> requestFor(const EditOptions& options) {
    const LinkOptions& link = options.link;
    if (link.password.isGiven() && options.noPassword)
        return wrongUsage("Give a password or --no-password, not both.");
    api::EditLink request{.redirectStatus = {link.redirectStatus.has_value(), link.redirectStatus},
                          .password = {link.password.isGiven() || options.noPassword}};
    if (options.url) request.longUrl = api::Change<QString>::to(link.destination(*options.url));
    WAYPOST_TRY(const auto tags, link.parsedTags());
    WAYPOST_TRY(request.title, changeOf("--title", link.title, "--no-title", options.noTitle));
    WAYPOST_TRY(request.tags, changeOf("--tags", tags, "--no-tags", options.noTags));
    WAYPOST_TRY(request.expiryDate, changeOf("--expires", link.expiry, "--no-expiry", options.noExpiry));
    WAYPOST_TRY(request.maxClicks,
                changeOf<qint64>("--max-clicks", link.maxClicks, "--no-max-clicks", options.noMaxClicks));
    WAYPOST_TRY(request.forwardQuery, changeOf("--forward-query", ifSet(link.forwardQuery),
                                               "--no-forward-query", options.noForwardQuery));
    WAYPOST_TRY(request.strict, changeOf("--strict", ifSet(link.strict), "--no-strict", options.noStrict));
    if (api::encode(request).toObject().isEmpty() && !link.hasCampaign())
        return wrongUsage("Say what to change. See \"waypostctl edit --help\".");
    return request;
}

Result<void> edit(Session& session, const EditOptions& options) {
    WAYPOST_TRY(api::EditLink request, requestFor(options));
    WAYPOST_TRY(const QString code, codeIn(session, options.code));
    WAYPOST_TRY(request.password.value, options.link.password.read(session.output()));

    std::optional<qint64> ifVersion = options.ifVersion;
    if (options.link.hasCampaign() && !options.url) {
        WAYPOST_TRY(const auto link, session.call<api::Link>(&Client::showLink, code));
        // A link that shows no destination is erased or someone else's, and the server will say which.
        if (link.longUrl) request.longUrl = api::Change<QString>::to(options.link.destination(*link.longUrl));
        // Or else a destination that someone has set meanwhile would be undone.
        ifVersion = ifVersion.value_or(link.version);
    }
    WAYPOST_TRY(const api::ChangedLink changed,
                session.call<api::ChangedLink>(&Client::editLink, code, request, ifVersion));
    reportChange(session.output(), "Edited", changed);
    return {};
}

} // namespace

void addEdit(const Syntax& parent) {
    auto [syntax, options] = parent.command("edit", "Change a link's destination or options", edit);
    syntax.argument("CODE", options.code, codeHelp);
    syntax.option("-u,--url", "URL", options.url, "The new destination");
    options.link.declare(syntax);
    syntax.flag("--no-title", options.noTitle, "Remove the title");
    syntax.flag("--no-tags", options.noTags, "Remove every tag");
    syntax.flag("--no-expiry", options.noExpiry, "Let it last for ever");
    syntax.flag("--no-max-clicks", options.noMaxClicks, "Let it work any number of times");
    syntax.flag("--no-password", options.noPassword, "Remove the password");
    syntax.flag("--no-forward-query", options.noForwardQuery, "Undo --forward-query");
    syntax.flag("--no-strict", options.noStrict, "Undo --strict");
    syntax.number("--if-version", 1, std::numeric_limits<int>::max(), options.ifVersion,
                  "Fail unless the link is still at this version");
}

} // namespace waypost::ctl
