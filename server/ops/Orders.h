#pragma once

#include "server/cluster/Announcer.h"
#include "server/storage/ControlTable.h"

namespace waypost {

// Gives and lifts operators' standing orders, and audits each.
struct Orders {
    Announcer& announcer;
    const Clock& clock;

    [[nodiscard]] Result<api::Confirmation> set(const Account& actor, const QString& action,
                                                const storage::controls::Control& order, bool inForce) const;
};

// The audit trail is kept for ever, so it names only the network around a visitor's address.
QString forAudit(const QString& callerKey);

} // namespace waypost
