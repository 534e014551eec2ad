#pragma once

#include "server/client/Client.h"

namespace waypost::transfer {

// All of them, which only an admin may ask for.
inline void fetchAccounts(Client& client, QObject* owner, const Client::Done<std::vector<api::Account>>& done,
                          const api::Page<api::Account>& soFar = {}) {
    const auto goOn = [&client, owner, done, soFar](Result<api::Page<api::Account>> page) {
        if (page) page->items.insert(page->items.begin(), soFar.items.begin(), soFar.items.end());
        if (page && page->nextCursor)
            fetchAccounts(client, owner, done, *page);
        else
            done(page.map([](const auto& whole) { return whole.items; }));
    };
    client.listAccounts(soFar.nextCursor.value_or(QString()), owner, goOn);
}

} // namespace waypost::transfer
