#pragma once

#include "app/ctl/Outcome.h"
#include "app/ctl/Syntax.h"
#include "server/api/LinkTypes.h"

namespace waypost::ctl {

inline constexpr const char* searchHelp = "Look for this in codes, titles and destinations";

// Which links to list or export. Each command has its own way to take the search.
struct LinkFilters {
    api::LinkQuery typed;
    std::optional<QString> status;

    void declare(const Syntax& syntax) {
        syntax.choice("-s,--status", namesOf(LinkStatus{}), status, "Only links in this state");
        syntax.filledOption("--tag", "TAG", typed.tag, "Only links with this tag");
        syntax.filledOption("--domain", "HOST", typed.domain, "Only links on this short domain");
        syntax.filledOption("--host", "HOST", typed.host, "Only links that lead to this host or a subdomain");
    }

    [[nodiscard]] bool isEmpty() const {
        return !status && QString(typed.text + typed.tag + typed.domain + typed.host).isEmpty();
    }

    [[nodiscard]] Result<api::LinkQuery> query() const {
        if (!typed.text.isEmpty() && !typed.host.isEmpty())
            return wrongUsage("Give a text to look for or --host, not both.");
        api::LinkQuery query = typed;
        query.status = fromName<LinkStatus>(status.value_or(QString()));
        return query;
    }
};

} // namespace waypost::ctl
