#pragma once

#include "app/ctl/Session.h"

namespace waypost::ctl {

using LinkChange = void (Client::*)(const QString& code, QObject* owner, Client::Done<api::ChangedLink>);

// Says what was done, as in "Revoked", and how far the nodes have confirmed it.
void reportChange(Output& output, const QString& done, const api::ChangedLink& changed);

// Changes each link that was typed. One that fails is reported, and doesn't stop the rest.
Result<void> changeEach(Session& session, const QStringList& codes, LinkChange change, const QString& done);

} // namespace waypost::ctl
