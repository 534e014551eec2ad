#pragma once

#include "server/outbox/Notifier.h"

namespace waypost {

// Tells people of expiries: the owner beforehand, and webhooks and the audit trail afterwards. A link
// stops working on time whether or not this has run.
struct Expiries {
    storage::Database& database;
    Notifier& notifier;
    const Settings& settings;
    const Clock& clock;

    // Deals with one batch of each, and says whether there may be more.
    [[nodiscard]] Result<bool> announce() const;
};

} // namespace waypost
