#pragma once

#include "app/ctl/Session.h"

namespace waypost::ctl {

// Says what was done, as in "Revoked", and how far the nodes have confirmed it.
void reportChange(Output& output, const QString& done, const api::ChangedLink& changed);

// Changes each link that was typed, a batch at a time. One that fails is reported, and doesn't stop the rest.
Result<void> changeEach(Session& session, const QStringList& codes, api::BulkAction action,
                        const api::Tags& tags = {});
// The same, but the API erases only one link at a time.
Result<void> eraseEach(Session& session, const QStringList& codes);

} // namespace waypost::ctl
