#pragma once

#include "app/ctl/Session.h"

namespace waypost::ctl {

inline constexpr const char* accountHelp = "An account's ID, or its name";

// A number is an ID. A name, in any case, must belong to just one account. Nothing means the caller's own.
Result<Client::AccountId> accountIn(Session& session, const std::optional<QString>& typed);

} // namespace waypost::ctl
