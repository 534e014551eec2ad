#pragma once

#include "server/base/Descriptor.h"
#include "server/base/Endpoint.h"

namespace waypost::http {

struct Listener {
    Descriptor socket;
    Endpoint endpoint; // with the port that it really got

    static Result<Listener> open(const Endpoint& endpoint);
};

} // namespace waypost::http
