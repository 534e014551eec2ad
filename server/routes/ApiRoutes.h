#pragma once

#include "server/accounts/Authenticator.h"
#include "server/base/Startup.h"
#include "server/base/WorkerPool.h"
#include "server/http/Router.h"
#include "server/routes/Call.h"

namespace waypost::routes {

// The routes that need a key. Each runs on a pool, which authenticates and then calls its handler.
class ApiRoutes {
public:
    // Pools are apart so that one kind of work, when stuck, leaves the others alone.
    enum class Work : std::uint8_t {
        Read,
        Write,
        Operations, // needs no database, and is wanted most when that is down
    };
    // An admin may call any route. A handler may narrow it further, to the caller's own things.
    enum class Who : std::uint8_t {
        Admins,
        Makers,   // members too
        Watchers, // viewers too
        Anyone,
    };
    struct Spec {
        std::string method;
        QString path;
        Work work;
        Who who;
        QStringList parameters;
    };
    using Handler = std::function<Result<http::Response>(const Call&)>;

    ApiRoutes(Authenticator& authenticator, Limiter& limiter, const Settings& settings,
              const Startup& startup, Metrics& metrics, Logger& log);

    void add(const Spec& spec, Handler handler);
    [[nodiscard]] const std::vector<http::Route>& routes() const { return m_routes; }

    // Only a batch with a valid key may be larger than usual.
    void admitBody(std::shared_ptr<const http::Request> request,
                   const std::function<void(std::size_t)>& allow);
    // Waits for the handlers that are running.
    void finish();

private:
    struct Entry {
        Spec spec;
        Handler handler;
    };

    WorkerPool& poolFor(Work work);
    Result<Account> identify(const http::Request& request, Grant& grant);
    Result<http::Response> run(const Entry& entry, const http::Exchange& exchange, Grant& grant);
    void respond(const Entry& entry, const http::Exchange& exchange, Result<http::Response> outcome,
                 const Grant& grant);

    Authenticator& m_authenticator;
    Limiter& m_limiter;
    const Settings& m_settings;
    const Startup& m_startup;
    Logger& m_log;
    Counter& m_succeeded;
    Counter& m_refused;
    Counter& m_failed;
    Histogram& m_time;
    std::deque<Entry> m_entries;
    std::vector<http::Route> m_routes;
    WorkerPool m_reads;
    WorkerPool m_writes;
    WorkerPool m_operations;
};

} // namespace waypost::routes
