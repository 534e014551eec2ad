#include "app/ctl/LinkCells.h"
#include "app/ctl/LinkFilters.h"
#include "app/ctl/PageOptions.h"
#include "app/ctl/commands/Commands.h"

namespace waypost::ctl {
namespace {

using LinkPage = api::Page<api::Link>;

struct ListOptions {
    LinkFilters filters;
    std::optional<QString> order;
    bool onlyUrls = false;
    PageOptions page;
};

Result<void> list(Session& session, const ListOptions& options) {
    if (options.onlyUrls && session.output().wantsJson())
        return wrongUsage("Give --urls or --json, not both.");
    WAYPOST_TRY(api::LinkQuery query, options.filters.query());
    WAYPOST_TRY(query.limit, options.page.pageSize());
    query.order = fromName<api::LinkOrder>(options.order.value_or(QString())).value_or(query.order);
    Listing<api::Link> listing{.headings = linkHeadings(),
                               .row = linkRow,
                               .whenEmpty = options.filters.isEmpty() ? QString("There are no links.")
                                                                      : QString("No link matches."),
                               .fetch = [&](const QString& cursor) {
                                   query.cursor = cursor;
                                   return session.call<LinkPage>(&Client::findLinks, query);
                               }};
    if (options.onlyUrls) {
        listing.headings.clear();
        listing.row = [](const api::Link& link) { return QStringList{link.shortUrl}; };
    }
    return options.page.print(session.output(), listing);
}

} // namespace

void addList(const Syntax& parent) {
    auto [syntax, options] = parent.command("list", "List or search links", list);
    syntax.optionalArgument("TEXT", options.filters.typed.text, searchHelp);
    options.filters.declare(syntax);
    syntax.choice("--sort", namesOf(api::LinkOrder{}), options.order, "Which come first [newest]");
    syntax.flag("--urls", options.onlyUrls, "Print only their short URLs, to pass on to another command");
    options.page.declare(syntax);
}

} // namespace waypost::ctl
