#include "app/ctl/Cells.h"
#include "app/ctl/PageOptions.h"
#include "app/ctl/commands/Commands.h"

namespace waypost::ctl {
namespace {

using LinkPage = api::Page<api::Link>;

struct ListOptions {
    QString text;
    std::optional<QString> status;
    PageOptions page;
};

QStringList rowOf(const api::Link& link) {
    const QString title = link.title && !link.title->isEmpty() ? "  (" + *link.title + u')' : QString();
    return {link.shortCode, link.erased ? QString("erased") : nameOf(link.status), countCell(link.clicks),
            timeCell(link.createdAt), textCell(link.longUrl) + title};
}

Result<void> list(Session& session, const ListOptions& options) {
    api::LinkQuery query{.text = options.text,
                         .status = fromName<LinkStatus>(options.status.value_or(QString()))};
    WAYPOST_TRY(query.limit, options.page.pageSize());
    const Listing<api::Link> listing{.headings = {"CODE", "STATUS", "CLICKS", "CREATED", "DESTINATION"},
                                     .row = rowOf,
                                     .whenEmpty = query.text.isEmpty() && !query.status
                                                      ? QString("There are no links.")
                                                      : QString("No link matches."),
                                     .fetch = [&](const QString& cursor) {
                                         query.cursor = cursor;
                                         return session.call<LinkPage>(&Client::findLinks, query);
                                     }};
    return options.page.print(session.output(), listing);
}

} // namespace

void addList(const Syntax& parent) {
    auto [syntax, options] = parent.command("list", "List or search links, newest first", list);
    syntax.optionalArgument("TEXT", options.text, "Look for this in codes, titles and destinations");
    syntax.choice("-s,--status", namesOf(LinkStatus{}), options.status, "Only links in this state");
    options.page.declare(syntax);
}

} // namespace waypost::ctl
