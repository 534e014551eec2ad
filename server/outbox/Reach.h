#pragma once

#include "server/base/Address.h"

#include <vector>

namespace waypost {

// False for loopback, private, link-local, multicast and reserved addresses, in any of their disguises.
bool isPublic(const Address& address);

// Whether a webhook may connect there.
bool mayReach(const Address& address, const std::vector<AddressRange>& allowed);

QString whyUnreachable(const Address& address);

} // namespace waypost
