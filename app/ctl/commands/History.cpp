#include "app/ctl/Cells.h"
#include "app/ctl/ChangesCell.h"
#include "app/ctl/CodeArgument.h"
#include "app/ctl/Listing.h"
#include "app/ctl/commands/Commands.h"

namespace waypost::ctl {
namespace {

QStringList rowOf(const api::HistoryEntry& entry) {
    return {timeCell(entry.at), countCell(entry.version), entry.actor, entry.action.section(u'.', -1),
            changesCell(entry.changes)};
}

Result<void> history(Session& session, const QString& typed) {
    WAYPOST_TRY(const QString code, codeIn(session, typed));
    const Listing<api::HistoryEntry> listing{.headings = {"WHEN", "VERSION", "WHO", "WHAT", "CHANGES"},
                                             .row = rowOf,
                                             .whenEmpty = "This link has no history.",
                                             .fetch = [&](const QString& cursor) {
                                                 return session.call<api::Page<api::HistoryEntry>>(
                                                     &Client::linkHistory, code, cursor);
                                             }};
    return listing.print(session.output());
}

} // namespace

void addHistory(const Syntax& parent) {
    auto [syntax, code] = parent.command("history", "Show who changed a link, and how", history);
    syntax.argument("CODE", code, codeHelp);
}

} // namespace waypost::ctl
