#pragma once

#include "app/ctl/Session.h"

namespace waypost::ctl {

// Says what was done, as in "Revoked URL", and how far the nodes have confirmed it. If some have not,
// it names them, and the program will exit with a failure.
void reportConfirmation(Output& output, const QString& done, const api::Confirmation& confirmation);

// Makes one of Client's calls that answer with a confirmation, and reports it.
template <class Method, class... Arguments>
Result<void> order(Session& session, const QString& done, Method method, const Arguments&... arguments) {
    WAYPOST_TRY(const auto confirmation, session.call<api::Confirmation>(method, arguments...));
    if (session.output().wantsJson()) session.output().write(api::toJson(confirmation) + '\n');
    reportConfirmation(session.output(), done, confirmation);
    return {};
}

} // namespace waypost::ctl
