#include "app/ctl/Cells.h"
#include "app/ctl/Listing.h"
#include "app/ctl/commands/Commands.h"

namespace waypost::ctl {
namespace {

using LinkPage = api::Page<api::Link>;

struct ListOptions {
    QString text;
    std::optional<QString> status;
    std::optional<int> limit;
    std::optional<QString> cursor;
    bool all = false;
};

QStringList rowOf(const api::Link& link) {
    const QString title = link.title && !link.title->isEmpty() ? "  (" + *link.title + u')' : QString();
    return {link.shortCode, link.erased ? QString("erased") : nameOf(link.status), countCell(link.clicks),
            timeCell(link.createdAt), textCell(link.longUrl) + title};
}

Result<void> list(Session& session, const ListOptions& options) {
    if (options.all && options.limit) return wrongUsage("Give --all or --limit, not both.");
    api::LinkQuery query{.text = options.text,
                         .status = fromName<LinkStatus>(options.status.value_or(QString())),
                         .limit =
                             options.limit.value_or(options.all ? LinkPage::maxSize : LinkPage::defaultSize)};
    const Listing<api::Link> listing{.headings = {"CODE", "STATUS", "CLICKS", "CREATED", "DESTINATION"},
                                     .row = rowOf,
                                     .whenEmpty = query.text.isEmpty() && !query.status
                                                      ? QString("There are no links.")
                                                      : QString("No link matches."),
                                     .fetch = [&](const QString& cursor) {
                                         query.cursor = cursor;
                                         return session.call<LinkPage>(&Client::findLinks, query);
                                     }};
    return listing.print(session.output(), options.cursor.value_or(QString()), options.all);
}

} // namespace

void addList(const Syntax& parent) {
    auto [syntax, options] = parent.command("list", "List or search links, newest first", list);
    syntax.optionalArgument("TEXT", options.text, "Look for this in codes, titles and destinations");
    syntax.choice("-s,--status", namesOf(LinkStatus{}), options.status, "Only links in this state");
    syntax.number("-n,--limit", 1, LinkPage::maxSize, options.limit, "How many to show [50]");
    syntax.option("--cursor", "CURSOR", options.cursor, "Go on from where an earlier list ended");
    syntax.flag("--all", options.all, "Show every match");
}

} // namespace waypost::ctl
