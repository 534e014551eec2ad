#include "app/ctl/Cells.h"
#include "app/ctl/Listing.h"
#include "app/ctl/OptionChange.h"
#include "app/ctl/commands/Commands.h"
#include "server/domain/Destination.h"

namespace waypost::ctl {
namespace {

constexpr const char* hostHelp = "A name like go.example.org";

struct DomainOptions {
    QString host;
    std::optional<QString> rootUrl;
    std::optional<QString> notFoundUrl;
    bool noRootUrl = false;
    bool noNotFoundUrl = false;

    void declare(const Syntax& syntax) {
        syntax.argument("HOST", host, hostHelp);
        syntax.filledOption("--root-url", "URL", rootUrl, "Where its / leads");
        syntax.filledOption("--not-found-url", "URL", notFoundUrl, "Where its unknown codes lead");
    }

    [[nodiscard]] Result<api::EditDomain> targets() const {
        api::EditDomain edit;
        WAYPOST_TRY(edit.rootUrl, changeOf("--root-url", rootUrl, "--no-root-url", noRootUrl));
        WAYPOST_TRY(edit.notFoundUrl,
                    changeOf("--not-found-url", notFoundUrl, "--no-not-found-url", noNotFoundUrl));
        for (auto* url : {&edit.rootUrl.value, &edit.notFoundUrl.value})
            if (*url) *url = withDefaultScheme(**url);
        return edit;
    }
};

QStringList rowOf(const api::Domain& domain) {
    return {domain.host, yesOrNo(domain.isDefault), textCell(domain.rootUrl), textCell(domain.notFoundUrl)};
}

Result<void> list(Session& session) {
    const Listing<api::Domain> listing{.headings = {"HOST", "DEFAULT", "ROOT", "UNKNOWN CODES"},
                                       .row = rowOf,
                                       .fetch = [&](const QString& /*cursor*/) {
                                           return session.call<api::Page<api::Domain>>(&Client::listDomains);
                                       }};
    return listing.print(session.output());
}

template <class Method, class... Arguments>
Result<void> change(Session& session, const QString& done, Method method, const Arguments&... arguments) {
    WAYPOST_TRY(const auto domain, session.call<api::Domain>(method, arguments...));
    session.output().result(domain, [&] { session.output().line(done + u' ' + domain.host); });
    return {};
}

Result<void> add(Session& session, const DomainOptions& options) {
    WAYPOST_TRY(const api::EditDomain targets, options.targets());
    return change(session, "Added", &Client::createDomain, api::CreateDomain{targets, options.host});
}

Result<void> edit(Session& session, const DomainOptions& options) {
    WAYPOST_TRY(const api::EditDomain targets, options.targets());
    if (!targets.rootUrl.given && !targets.notFoundUrl.given)
        return wrongUsage("Say what to change. See \"waypostctl domain edit --help\".");
    return change(session, "Edited", &Client::editDomain, options.host, targets);
}

Result<void> removeDomain(Session& session, const QString& host) {
    return change(session, "Removed", &Client::removeDomain, host);
}

} // namespace

void addDomain(const Syntax& parent) {
    const Syntax domain = parent.group("domain", "Manage the host names that short links are on");

    domain.command("list", "List short domains, the default one first", list);

    auto [adding, added] = domain.command("add", "Serve short links on one more name", add);
    added.declare(adding);

    auto [editing, edited] = domain.command("edit", "Change where a domain's / and unknown codes lead", edit);
    edited.declare(editing);
    editing.flag("--no-root-url", edited.noRootUrl, "Undo --root-url");
    editing.flag("--no-not-found-url", edited.noNotFoundUrl, "Answer unknown codes with 404 again");

    auto [removing, removed] = domain.command("remove", "Remove a domain that has no links", removeDomain);
    removing.argument("HOST", removed, hostHelp);
}

} // namespace waypost::ctl
