#include "server/routes/ApiRoutes.h"

#include "server/base/Bytes.h"
#include "server/http/Limits.h"

namespace waypost::routes {
namespace {

constexpr int queueLimit = 1024;
// A writer mostly waits for a shared commit, and the more of them wait, the more share it.
constexpr int writeThreads = 64;

Result<void> admit(ApiRoutes::Who who, Role role) {
    using enum ApiRoutes::Who;
    if (role == Role::Admin || who == Anyone || who == (role == Role::Member ? Makers : Watchers)) return {};
    static const QStringList needs{"admin", "member or admin", "viewer or admin"};
    return fail(ErrorKind::Forbidden, "role_forbids",
                "This needs the role " + needs[static_cast<int>(who)] + ", and the key is a " + nameOf(role) +
                    "'s.");
}

} // namespace

ApiRoutes::ApiRoutes(Authenticator& authenticator, Limiter& limiter, const Settings& settings,
                     const Startup& startup, Metrics& metrics, Logger& log)
    : m_authenticator(authenticator), m_limiter(limiter), m_settings(settings), m_startup(startup),
      m_log(log), m_succeeded(metrics.counter(metric::apiSucceeded)),
      m_refused(metrics.counter(metric::apiRefused)), m_failed(metrics.counter(metric::apiFailed)),
      m_time(metrics.histogram(metric::apiTime)), m_reads("api reads", 8, queueLimit),
      m_writes("api writes", writeThreads, queueLimit), m_operations("api ops", 4, queueLimit) {}

WorkerPool& ApiRoutes::poolFor(Work work) {
    if (work == Work::Read) return m_reads;
    return work == Work::Write ? m_writes : m_operations;
}

void ApiRoutes::add(const Spec& spec, Handler handler) {
    const Entry& entry = m_entries.emplace_back(Entry{spec, std::move(handler)});
    m_routes.push_back({spec.method, spec.path, [this, &entry](const http::Exchange& exchange) {
                            const auto queued = poolFor(entry.spec.work).submit([this, &entry, exchange] {
                                Grant grant;
                                auto outcome = run(entry, exchange, grant);
                                respond(entry, exchange, std::move(outcome), grant);
                            });
                            if (!queued) respond(entry, exchange, fail(queued.error()), {});
                        }});
}

// Only wrong keys count against an address, so a guesser locks out nobody who shares it.
Result<Account> ApiRoutes::identify(const http::Request& request, Grant& grant) {
    auto account = m_authenticator.authenticate(request.header("Authorization"));
    // The cause names the database's host, which is not for a stranger.
    if (!account && account.error().kind != ErrorKind::Unauthorized)
        return fail(ErrorKind::Unavailable, account.error().code,
                    "The key can't be checked just now, because the database is not answering.");
    if (account || account.error().code != "key_invalid") return account;
    grant = m_limiter.attempt(api::Policy::Auth, Caller::ofAddress(clientOf(request, m_settings)));
    return fail(grant.granted > 0 ? account.error() : grant.refusal);
}

Result<http::Response> ApiRoutes::run(const Entry& entry, const http::Exchange& exchange, Grant& grant) {
    if (const auto started = m_startup.wait(); !started && entry.spec.work != Work::Operations)
        return fail(started.error());
    Call call{*exchange.request, exchange.arguments, grant};
    WAYPOST_TRY(call.caller, identify(call.request, grant));
    WAYPOST_CHECK(admit(entry.spec.who, call.caller.role));
    WAYPOST_TRY(call.parameters, Call::parseQuery(call.request.query(), entry.spec.parameters));
    return entry.handler(call);
}

void ApiRoutes::respond(const Entry& entry, const http::Exchange& exchange, Result<http::Response> outcome,
                        const Grant& grant) {
    http::Response response = outcome ? std::move(*outcome) : http::Response::problem(outcome.error());
    response.timedBy = &m_time;
    addRateLimitHeaders(response, grant);
    if (response.status >= 500)
        m_failed.add();
    else if (response.status >= 400)
        m_refused.add();
    else
        m_succeeded.add();

    // The route's pattern, not the target, whose query may hold a searched-for destination.
    const auto fields = [&] {
        return QJsonObject{
            {"method", toText(entry.spec.method)}, {"route", entry.spec.path}, {"status", response.status}};
    };
    if (!outcome && outcome.error().kind == ErrorKind::Internal) {
        QJsonObject failure = fields();
        failure.insert("detail", outcome.error().detail);
        m_log.error("api.failed", failure);
    } else if (m_log.writes(LogLevel::Debug)) {
        m_log.debug("api.answered", fields());
    }
    exchange.respond(std::move(response));
}

void ApiRoutes::admitBody(std::shared_ptr<const http::Request> request,
                          const std::function<void(std::size_t)>& allow) {
    const bool isBatch = request->method == "POST" && request->path() == "/api/v1/urls/batch";
    const auto decide = [this, request = std::move(request), allow] {
        Grant grant;
        const auto caller = identify(*request, grant);
        allow(caller && admit(Who::Makers, caller->role) ? http::limits::batchBody : http::limits::body);
    };
    if (!isBatch || !m_reads.submit(decide)) allow(http::limits::body);
}

void ApiRoutes::finish() {
    for (WorkerPool* pool : {&m_reads, &m_writes, &m_operations}) pool->waitUntilIdle();
}

} // namespace waypost::routes
