#include "server/runtime/Server.h"

#include "server/http/Gate.h"
#include "server/http/Tls.h"
#include "server/routes/Front.h"
#include "server/runtime/DataFolder.h"
#include "server/runtime/Services.h"

#include <QFile>
#include <QThread>

#include <sys/resource.h>

namespace waypost {
namespace {

// The private port has room of its own, so that no crowd of visitors can lock the console out.
constexpr http::Gate::Capacity privateCapacity{.threads = 1, .connections = 64};

// Takes all the descriptors that the system allows, and keeps some back for files and back ends.
http::Gate::Capacity publicCapacity() {
    constexpr rlim_t most = 262'144;
    constexpr rlim_t keptBack = 512;
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = std::max(limit.rlim_cur, std::min(limit.rlim_max, most));
    setrlimit(RLIMIT_NOFILE, &limit);
    const rlim_t usable = std::min(limit.rlim_cur, most);
    return {std::min(QThread::idealThreadCount(), static_cast<int>(metricStripes)),
            usable - std::min(keptBack, usable / 2)};
}

Result<QByteArray> adminKeyFrom(const QProcessEnvironment& environment) {
    QByteArray key = environment.value("WAYPOST_ADMIN_KEY").trimmed().toUtf8();
    if (std::ranges::all_of(key, [](char c) { return c > ' ' && c <= '~'; })) return key;
    return fail(
        ErrorKind::Invalid, "invalid_setting",
        "WAYPOST_ADMIN_KEY goes into a header, so it may hold only ASCII letters, digits and punctuation.");
}

} // namespace

struct Server::Parts {
    Settings settings;
    DataFolder folder;
    Endpoint endpoint;
    Logger log;
    Services services;
    api::LocalAccess localAccess;
    std::unique_ptr<http::TlsIdentity> tls;
    std::optional<Ticker> followingRenewals;
    std::optional<http::Gate> privateGate;
    std::optional<http::Gate> publicGate;

    Parts(Settings chosen, DataFolder claimed, const Endpoint& bound, const Clock& clock, Logger::Sink sink)
        : settings(std::move(chosen)), folder(std::move(claimed)), endpoint(bound),
          log(clock, settings.logLevel, std::move(sink)), services(settings, folder, bound, clock, log) {}

    Result<void> open(http::Listener publicListener, const QByteArray& adminKey) {
        WAYPOST_TRY(http::Listener privateListener, http::Listener::open({QHostAddress::LocalHost, 0}));
        localAccess = {"http://" + privateListener.endpoint.toString(),
                       QString::fromLatin1(services.localToken), getpid()};
        WAYPOST_CHECK(localAccess.write(folder.path()));

        const http::HandlerFactory front =
            routes::front(services.api, services.visits, [this] { return services.readiness(); });
        privateGate.emplace(std::move(privateListener), privateCapacity, front, services.clock,
                            services.metrics);
        publicListener.tls = tls.get();
        if (tls)
            followingRenewals.emplace("certificate", [this] {
                tls->followRenewal(log);
                return std::chrono::seconds(2);
            });
        publicGate.emplace(std::move(publicListener), publicCapacity(), front, services.clock,
                           services.metrics);
        return services.open(adminKey);
    }
};

Result<std::unique_ptr<Server>> Server::start(const SettingsSources& sources, const Clock& clock,
                                              Logger::Sink log) {
    WAYPOST_TRY(Settings settings, loadSettings(sources));
    WAYPOST_TRY(const QByteArray adminKey, adminKeyFrom(sources.environment));
    auto tls = settings.tlsCertificate.isEmpty()
                   ? nullptr
                   : std::make_unique<http::TlsIdentity>(settings.tlsCertificate, settings.tlsKey);
    if (tls) WAYPOST_CHECK(tls->load());
    WAYPOST_TRY(DataFolder folder, DataFolder::claim(sources.dataDir));
    WAYPOST_TRY(http::Listener listener, http::Listener::open(settings.listen));

    std::unique_ptr<Server> server(new Server(std::make_unique<Parts>(
        std::move(settings), std::move(folder), listener.endpoint, clock, std::move(log))));
    Parts& parts = *server->m_parts;
    parts.tls = std::move(tls);
    WAYPOST_CHECK(parts.open(std::move(listener), adminKey));
    parts.log.info("server.ready", {{"listen", parts.endpoint.toString()},
                                    {"base_url", server->baseUrl()},
                                    {"data_dir", parts.folder.path()},
                                    {"node", parts.services.nodeId},
                                    {"version", WAYPOST_VERSION}});
    return server;
}

Server::Server(std::unique_ptr<Parts> parts) : m_parts(std::move(parts)) {}

Server::~Server() {
    if (m_parts->services.state.exchange(api::NodeState::Draining) == api::NodeState::Ready) {
        m_parts->log.info("server.draining");
        // A balancer needs a moment to see /readyz fail. Until then its requests are still answered.
        const Duration usual = std::chrono::seconds(m_parts->services.roster.isFleet() ? 2 : 0);
        m_parts->publicGate->windDown();
        std::this_thread::sleep_for(m_parts->settings.drainTime.value_or(usual));
    }
    m_parts->publicGate.reset();
    QFile::remove(api::LocalAccess::pathIn(m_parts->folder.path()));
}

const api::LocalAccess& Server::localAccess() const {
    return m_parts->localAccess;
}

const Endpoint& Server::endpoint() const {
    return m_parts->endpoint;
}

const QString& Server::baseUrl() const {
    return m_parts->services.site.baseUrl();
}

} // namespace waypost
