#include "app/ctl/Cells.h"
#include "app/ctl/LinkCells.h"
#include "app/ctl/LinkChanges.h"
#include "app/ctl/Listing.h"
#include "app/ctl/Questions.h"
#include "app/ctl/commands/Commands.h"

namespace waypost::ctl {
namespace {

constexpr const char* hostHelp = "A name like example.org, which stands for its subdomains too";

struct AddOptions {
    QString host;
    bool revoke = false;
    bool keep = false;
};

struct Blocking {
    QString host;
    std::vector<api::Link> links; // that lead there and are not revoked

    static void fields(auto& self, auto&& field) {
        field("host", self.host);
        field("links", self.links);
    }
};

// Expired and used-up links count, since an edit would bring them back.
Result<std::vector<api::Link>> linksLeadingTo(Session& session, const QString& host) {
    using LinkPage = api::Page<api::Link>;
    std::vector<api::Link> links;
    for (std::optional<QString> cursor = QString(); cursor;) {
        const api::LinkQuery query{.limit = LinkPage::maxSize, .cursor = *cursor, .host = host};
        WAYPOST_TRY(const auto page, session.call<LinkPage>(&Client::findLinks, query));
        std::ranges::copy_if(page.items, std::back_inserter(links),
                             [](const api::Link& link) { return link.status != LinkStatus::Revoked; });
        cursor = page.nextCursor;
    }
    return links;
}

void print(Output& output, const Blocking& blocking) {
    output.line("Blocked " + blocking.host +
                ". Links that still lead there: " + countCell(std::ssize(blocking.links)));
    Table table(linkHeadings());
    for (const api::Link& link : blocking.links) table.add(linkRow(link));
    if (!blocking.links.empty()) table.printAsSection(output);
}

bool shouldRevoke(Output& output, const AddOptions& options, qint64 linkCount) {
    if (options.revoke || options.keep) return options.revoke;
    if (canAsk() && !output.wantsJson())
        return askYesOrNo(output, "Revoke " + counted(linkCount, "link") + u'?');
    output.note("Nothing was revoked. To revoke them, run this again with --revoke.");
    return false;
}

Result<void> add(Session& session, const AddOptions& options) {
    if (options.revoke && options.keep) return wrongUsage("Give --revoke or --keep, not both.");
    Output& output = session.output();
    // Blocked first, so that no new link slips in behind the list.
    WAYPOST_TRY(const auto blocked, session.call<api::BlockedHost>(&Client::blockHost, options.host));
    Blocking blocking{blocked.host};
    WAYPOST_TRY(blocking.links, linksLeadingTo(session, blocked.host).map_error([&](Error error) {
        error.detail.prepend(blocked.host + " is blocked, but its links could not be listed. ");
        return error;
    }));
    output.result(blocking, [&] { print(output, blocking); });

    QStringList names;
    for (const api::Link& link : blocking.links) names << link.name();
    if (names.isEmpty() || !shouldRevoke(output, options, names.size())) return {};
    return changeEach(session, names, api::BulkAction::Revoke);
}

Result<void> unblock(Session& session, const QString& host) {
    WAYPOST_TRY(const auto unblocked, session.call<api::BlockedHost>(&Client::unblockHost, host));
    session.output().result(unblocked, [&] { session.output().line("Unblocked " + unblocked.host); });
    return {};
}

Result<void> list(Session& session) {
    const Listing<api::BlockedHost> listing{
        .headings = {"HOST"},
        .row = [](const api::BlockedHost& blocked) { return QStringList{blocked.host}; },
        .whenEmpty = "No host is blocked.",
        .fetch =
            [&](const QString& /*cursor*/) {
                return session.call<api::Page<api::BlockedHost>>(&Client::listBlockedHosts);
            }};
    return listing.print(session.output());
}

} // namespace

void addBlocked(const Syntax& parent) {
    const Syntax blocked = parent.group("blocked", "Manage the hosts that no link may be made to");

    blocked.command("list", "List blocked hosts", list);

    auto [adding, added] = blocked.command("add", "Block a host, and offer to revoke the links to it", add);
    adding.argument("HOST", added.host, hostHelp);
    adding.flag("--revoke", added.revoke, "Revoke them without asking");
    adding.flag("--keep", added.keep, "Leave them without asking");

    auto [removing, removed] = blocked.command("remove", "Allow links to a host again", unblock);
    removing.argument("HOST", removed, hostHelp);
}

} // namespace waypost::ctl
