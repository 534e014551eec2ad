#include "app/ctl/CodeArgument.h"
#include "app/ctl/LinkChanges.h"
#include "app/ctl/commands/Commands.h"

namespace waypost::ctl {
namespace {

Result<void> restore(Session& session, const QStringList& codes) {
    return changeEach(session, codes, api::BulkAction::Restore);
}

} // namespace

void addRestore(const Syntax& parent) {
    auto [syntax, codes] = parent.command("restore", "Undo the revoking of links", restore);
    syntax.arguments("CODE", codes, codeHelp);
}

} // namespace waypost::ctl
