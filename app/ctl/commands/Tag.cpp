#include "app/ctl/Cells.h"
#include "app/ctl/CodeArgument.h"
#include "app/ctl/LinkChanges.h"
#include "app/ctl/LinkOptions.h"
#include "app/ctl/Listing.h"
#include "app/ctl/commands/Commands.h"

namespace waypost::ctl {
namespace {

struct TagOptions {
    api::BulkAction action{};
    QString tags;
    QStringList codes;
};

Result<void> change(Session& session, const TagOptions& options) {
    WAYPOST_TRY(const api::Tags tags, tagsIn(options.tags));
    return changeEach(session, options.codes, options.action, tags);
}

void addChange(const Syntax& parent, const char* name, const char* help, api::BulkAction action) {
    auto [syntax, options] = parent.command(name, help, change);
    options.action = action;
    syntax.argument("TAGS", options.tags, "A tag, or several with commas between");
    syntax.arguments("CODE", options.codes, codeHelp);
}

Result<void> list(Session& session) {
    const Listing<api::Tag> listing{
        .headings = {"LINKS", "TAG"},
        .row = [](const api::Tag& tag) { return QStringList{countCell(tag.links), tag.name}; },
        .whenEmpty = "There are no tags.",
        .fetch =
            [&](const QString& cursor) {
                return session.call<api::Page<api::Tag>>(&Client::listTags, cursor);
            }};
    return listing.print(session.output());
}

} // namespace

void addTag(const Syntax& parent) {
    addChange(parent, "tag", "Add tags to links", api::BulkAction::Tag);
    addChange(parent, "untag", "Take tags off links", api::BulkAction::Untag);
    parent.command("tags", "List the tags in use", list);
}

} // namespace waypost::ctl
