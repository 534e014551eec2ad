#pragma once

#include "app/ctl/Listing.h"
#include "app/ctl/Syntax.h"

namespace waypost::ctl {

// How much of a long list to show.
struct PageOptions {
    using AnyPage = api::Page<api::Empty>;

    std::optional<int> limit;
    std::optional<QString> cursor;
    bool all = false;

    void declare(const Syntax& syntax) {
        syntax.number("-n,--limit", 1, AnyPage::maxSize, limit, "How many to show [50]");
        syntax.option("--cursor", "CURSOR", cursor, "Go on from where an earlier list ended");
        syntax.flag("--all", all, "Show every match");
    }

    [[nodiscard]] Result<int> pageSize() const {
        if (all && limit) return wrongUsage("Give --all or --limit, not both.");
        return limit.value_or(all ? AnyPage::maxSize : AnyPage::defaultSize);
    }

    template <class Item> Result<void> print(Output& output, const Listing<Item>& listing) const {
        return listing.print(output, cursor.value_or(QString()), all);
    }
};

} // namespace waypost::ctl
