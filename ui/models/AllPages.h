#pragma once

#include "server/client/Client.h"

namespace waypost::ui {

template <class Item>
using PageRequest = std::function<void(const QString& cursor, Client::Done<api::Page<Item>>)>;

// Follows a list's cursors to its end. For lists that are short as a rule.
template <class Item>
void fetchAllPages(const PageRequest<Item>& request, const Client::Done<std::vector<Item>>& done,
                   const api::Page<Item>& soFar = {}) {
    request(soFar.nextCursor.value_or(QString()), [request, done, soFar](Result<api::Page<Item>> page) {
        if (!page) {
            done(fail(page.error()));
            return;
        }
        page->items.insert(page->items.begin(), soFar.items.begin(), soFar.items.end());
        if (page->nextCursor)
            fetchAllPages(request, done, *page);
        else
            done(std::move(page->items));
    });
}

inline void fetchAccounts(Client& client, QObject* owner,
                          const Client::Done<std::vector<api::Account>>& done) {
    fetchAllPages<api::Account>(
        [&client, owner](const QString& cursor, auto next) {
            client.listAccounts(cursor, owner, std::move(next));
        },
        done);
}

} // namespace waypost::ui
