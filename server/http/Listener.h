#pragma once

#include "server/base/Descriptor.h"
#include "server/base/Endpoint.h"

namespace waypost::http {

class TlsIdentity;

struct Listener {
    Descriptor socket;
    Endpoint endpoint; // with the port that it really got

    const TlsIdentity* tls = nullptr; // for HTTPS

    static Result<Listener> open(const Endpoint& endpoint);
};

} // namespace waypost::http
