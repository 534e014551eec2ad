#include "app/ctl/CodeArgument.h"
#include "app/ctl/LinkChanges.h"
#include "app/ctl/commands/Commands.h"

namespace waypost::ctl {
namespace {

struct RevokeOptions {
    QStringList codes;
    bool erase = false;
};

Result<void> revoke(Session& session, const RevokeOptions& options) {
    return options.erase ? eraseEach(session, options.codes)
                         : changeEach(session, options.codes, api::BulkAction::Revoke);
}

} // namespace

void addRevoke(const Syntax& parent) {
    auto [syntax, options] = parent.command("revoke", "Make links answer 410 Gone", revoke);
    syntax.arguments("CODE", options.codes, codeHelp);
    syntax.flag("--erase", options.erase, "Also wipe destination, title and history. This can't be undone");
}

} // namespace waypost::ctl
