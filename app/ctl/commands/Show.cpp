#include "app/ctl/Cells.h"
#include "app/ctl/CodeArgument.h"
#include "app/ctl/LinkCells.h"
#include "app/ctl/Table.h"
#include "app/ctl/commands/Commands.h"

namespace waypost::ctl {
namespace {

void printLink(Output& output, const api::Link& link) {
    Table table;
    table.add({"Short URL", link.shortUrl});
    table.add({"Destination", destinationCell(link)});
    table.add({"Title", textCell(link.title)});
    table.add({"Tags", tagsCell(link)});
    table.add({"Status", nameOf(link.status)});
    table.add({"Clicks", countCell(link.clicks)});
    table.add({"Max clicks", countCell(link.maxClicks)});
    table.add({"Password", yesOrNo(link.hasPassword)});
    table.add({"Redirect", countCell(link.redirectStatus)});
    table.add({"Forward query", yesOrNo(link.forwardQuery)});
    table.add({"Strict", yesOrNo(link.strict)});
    table.add({"Created", timeCell(link.createdAt)});
    table.add({"Updated", timeCell(link.updatedAt)});
    table.add({"Expires", timeCell(link.expiresAt)});
    table.add({"Revoked", timeCell(link.revokedAt)});
    table.add({"Version", countCell(link.version)});
    table.print(output);
}

Result<void> show(Session& session, const QString& typed) {
    WAYPOST_TRY(const QString code, codeIn(session, typed));
    WAYPOST_TRY(const api::Link link, session.call<api::Link>(&Client::showLink, code));
    session.output().result(link, [&] { printLink(session.output(), link); });
    return {};
}

} // namespace

void addShow(const Syntax& parent) {
    auto [syntax, code] = parent.command("show", "Show one link", show);
    syntax.argument("CODE", code, codeHelp);
}

} // namespace waypost::ctl
