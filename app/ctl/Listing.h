#pragma once

#include "app/ctl/Table.h"

namespace waypost::ctl {

// Prints a list that the API gives in pages, each as it arrives, so that its size doesn't matter.
// With --json the whole is one page.
template <class Item> struct Listing {
    QStringList headings;
    std::function<QStringList(const Item&)> row;
    QString whenEmpty;
    std::function<Result<api::Page<Item>>(const QString& cursor)> fetch;

    Result<void> print(Output& output, const QString& cursor = {}, bool everyPage = true) const {
        WAYPOST_TRY(api::Page<Item> page, fetch(cursor));
        if (!output.wantsJson() && page.items.empty() && !page.nextCursor) {
            output.note(whenEmpty);
            return {};
        }

        Table table(headings);
        bool isFirst = true;
        if (output.wantsJson()) output.write(R"({"items":[)");
        while (true) {
            for (const Item& item : page.items) {
                if (output.wantsJson())
                    output.write((std::exchange(isFirst, false) ? "" : ",") + api::toJson(item));
                else
                    table.add(row(item));
            }
            if (!output.wantsJson()) table.print(output);
            if (!everyPage || !page.nextCursor) break;

            auto next = fetch(*page.nextCursor);
            if (!next) {
                output.complain("The list is incomplete. " + next.error().detail);
                break;
            }
            page = *std::move(next);
        }

        if (output.wantsJson())
            output.write("]," + api::serialise({{"next_cursor", api::encode(page.nextCursor)}}).mid(1) +
                         '\n');
        else if (page.nextCursor && !everyPage)
            output.note("There is more: add --all, or --cursor=" + *page.nextCursor);
        return {};
    }
};

} // namespace waypost::ctl
