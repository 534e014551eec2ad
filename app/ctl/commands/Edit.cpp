#include "app/ctl/CodeArgument.h"
#include "app/ctl/LinkChanges.h"
#include "app/ctl/LinkOptions.h"
#include "app/ctl/commands/Commands.h"
#include "server/domain/Destination.h"

namespace waypost::ctl {
namespace {

struct EditOptions {
    QString code;
    std::optional<QString> url;
    LinkOptions link;
    bool noTitle = false;
    bool noExpiry = false;
    bool noStrict = false;
    std::optional<int> ifVersion;
};

template <class T> api::Change<T> changeOf(const std::optional<T>& value, bool clear = false) {
    return {value.has_value() || clear, value};
}

Result<void> edit(Session& session, const EditOptions& options) {
    if (options.link.title && options.noTitle) return wrongUsage("Give --title or --no-title, not both.");
    if (options.link.expiry && options.noExpiry)
        return wrongUsage("Give --expires or --no-expiry, not both.");
    if (options.link.strict && options.noStrict) return wrongUsage("Give --strict or --no-strict, not both.");
    api::EditLink request{.expiryDate = changeOf(options.link.expiry, options.noExpiry),
                          .title = changeOf(options.link.title, options.noTitle),
                          .redirectStatus = changeOf(options.link.redirectStatus)};
    if (options.url) request.longUrl = api::Change<QString>::to(withDefaultScheme(*options.url));
    if (options.link.strict || options.noStrict) request.strict = api::Change<bool>::to(options.link.strict);
    if (api::encode(request).toObject().isEmpty())
        return wrongUsage("Say what to change. See \"waypostctl edit --help\".");

    WAYPOST_TRY(const QString code, codeIn(session, options.code));
    WAYPOST_TRY(const api::ChangedLink changed,
                session.call<api::ChangedLink>(&Client::editLink, code, request, options.ifVersion));
    reportChange(session.output(), "Edited", changed);
    return {};
}

} // namespace

void addEdit(const Syntax& parent) {
    auto [syntax, options] = parent.command("edit", "Change a link's destination, title or expiry", edit);
    syntax.argument("CODE", options.code, codeHelp);
    syntax.option("-u,--url", "URL", options.url, "The new destination");
    options.link.declare(syntax);
    syntax.flag("--no-title", options.noTitle, "Remove the title");
    syntax.flag("--no-expiry", options.noExpiry, "Let it last for ever");
    syntax.flag("--no-strict", options.noStrict, "Undo --strict");
    syntax.number("--if-version", 1, std::numeric_limits<int>::max(), options.ifVersion,
                  "Fail unless the link is still at this version");
}

} // namespace waypost::ctl
