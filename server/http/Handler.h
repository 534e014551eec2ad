#pragma once

#include "server/http/Response.h"

#include <functional>
#include <memory>

namespace waypost::http {

// Call it once, from any thread. It does nothing if the client has gone.
using Respond = std::function<void(Response)>;

// What stands behind the gate. Each I/O thread makes and uses one of its own, and no call may wait.
class Handler {
public:
    Handler() = default;
    virtual ~Handler() = default;
    Q_DISABLE_COPY_MOVE(Handler)

    // Fills in the response and returns true, if memory alone can answer.
    virtual bool answerAtOnce(const Request& request, Response& response) = 0;
    virtual void handle(std::shared_ptr<const Request> request, Respond respond) = 0;
    // Asked, with the headers alone, when a body may be larger than limits::body. `allow` gets the
    // most that this request may send.
    virtual void admitBody(std::shared_ptr<const Request> request,
                           std::function<void(std::size_t limit)> allow) = 0;
};

using HandlerFactory = std::function<std::unique_ptr<Handler>()>;

} // namespace waypost::http
