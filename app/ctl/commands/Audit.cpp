#include "app/ctl/AccountArgument.h"
#include "app/ctl/Cells.h"
#include "app/ctl/ChangesCell.h"
#include "app/ctl/PageOptions.h"
#include "app/ctl/commands/Commands.h"

namespace waypost::ctl {
namespace {

struct AuditOptions {
    QString text;
    std::optional<QString> action;
    std::optional<QString> actor;
    PageOptions page;
};

QStringList rowOf(const api::AuditEntry& entry) {
    return {timeCell(entry.at), entry.actor, entry.action, textCell(entry.target),
            changesCell(entry.changes)};
}

Result<void> audit(Session& session, const AuditOptions& options) {
    api::AuditQuery query{.text = options.text, .action = options.action.value_or(QString())};
    WAYPOST_TRY(query.limit, options.page.pageSize());
    if (options.actor == "0") {
        query.actorId = serverAccount().id;
    } else {
        WAYPOST_TRY(query.actorId, accountIn(session, options.actor));
    }
    const Listing<api::AuditEntry> listing{.headings = {"WHEN", "WHO", "ACTION", "TARGET", "CHANGES"},
                                           .row = rowOf,
                                           .whenEmpty = "No entry matches.",
                                           .fetch = [&](const QString& cursor) {
                                               query.cursor = cursor;
                                               return session.call<api::Page<api::AuditEntry>>(
                                                   &Client::findAudit, query);
                                           }};
    return options.page.print(session.output(), listing);
}

} // namespace

void addAudit(const Syntax& parent) {
    auto [syntax, options] = parent.command("audit", "Search who changed what, newest first", audit);
    syntax.optionalArgument("TEXT", options.text, "Look for this in actors, actions, targets and changes");
    syntax.option("--action", "ACTION", options.action,
                  "One, as in link.revoked, or a family, as in account");
    syntax.option("--actor", "ACCOUNT", options.actor, "An account's ID or name, or 0 for the server itself");
    options.page.declare(syntax);
}

} // namespace waypost::ctl
