#pragma once

#include "server/http/Handler.h"

#include <QStringList>

namespace waypost::http {

struct Exchange {
    std::shared_ptr<const Request> request;
    QStringList arguments; // the path's {parts}, decoded
    Respond respond;
};

// It runs on an I/O thread, so anything that may wait goes to a pool.
using Action = std::function<void(Exchange)>;

struct Route {
    std::string method; // a GET route serves HEAD too
    QString path;       // "/api/v1/urls/{code}", with up to two {parts}
    Action action;
    bool yields = false; // a path that another route spells out gets its 405 instead
};

// Puts routes into a QtHttpServer, and passes it requests. One for each I/O thread.
//
// QtHttpServer gets each request through a socket in memory, and picks the route. Routes answer to
// the gate, not through Qt's responder, which crashes on 6.4 when the client has gone, sends a body
// for HEAD, and would be a second piece of code that writes redirects.
class Router {
public:
    // Earlier routes win. `missing` gets the requests that no path matches.
    Router(const std::vector<Route>& routes, Action missing);
    ~Router();
    Q_DISABLE_COPY_MOVE(Router)

    void route(std::shared_ptr<const Request> request, Respond respond);

private:
    struct Parts;
    std::unique_ptr<Parts> m_parts;
};

} // namespace waypost::http
