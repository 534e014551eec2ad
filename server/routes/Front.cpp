#include "server/routes/Front.h"

#include "server/base/Bytes.h"
#include "server/routes/WebPage.h"

namespace waypost::routes {
namespace {

using http::Exchange;
using http::Response;

constexpr std::string_view plainText = "text/plain; charset=utf-8";

http::Route fixed(const QString& path, std::string_view contentType, const QByteArray& body) {
    return {"GET", path, [response = Response::of(200, contentType, body)](const Exchange& exchange) {
                exchange.respond(response);
            }};
}

class Front final : public http::Handler {
public:
    Front(ApiRoutes& api, Visits& visits, const std::vector<http::Route>& routes)
        : m_api(api), m_visits(visits),
          m_router(routes, [this](const Exchange& exchange) { missing(exchange); }) {}

    bool answerAtOnce(const http::Request& request, Response& response) override {
        return m_visits.answerFromCache(request, response);
    }

    void handle(std::shared_ptr<const http::Request> request, http::Respond respond) override {
        m_router.route(std::move(request), std::move(respond));
    }

    void admitBody(std::shared_ptr<const http::Request> request,
                   std::function<void(std::size_t)> allow) override {
        m_api.admitBody(std::move(request), allow);
    }

private:
    void missing(const Exchange& exchange) {
        if (exchange.request->path().starts_with("/api/"))
            exchange.respond(Response::problem({ErrorKind::NotFound, "route_not_found",
                                                "There is no such route. /api/v1/openapi.json lists them."}));
        else
            m_visits.visit(exchange);
    }

    ApiRoutes& m_api;
    Visits& m_visits;
    http::Router m_router;
};

} // namespace

std::vector<http::Route> allRoutes(const ApiRoutes& api, Visits& visits, const Readiness& state) {
    const auto readiness = [state](const Exchange& exchange) {
        const api::NodeState now = state();
        Response response =
            Response::of(now == api::NodeState::Ready ? 200 : 503, plainText, nameOf(now).toUtf8() + '\n');
        if (now != api::NodeState::Ready) response.addHeader("Retry-After", "1");
        exchange.respond(std::move(response));
    };
    const http::Action webPage = servingWebPage();
    std::vector<http::Route> routes{
        {"GET", "/app", webPage},
        {"GET", "/app/", webPage},
        fixed("/healthz", plainText, "ok\n"),
        {"GET", "/readyz", readiness},
        // Crawlers may follow links, or chat programs would show no previews.
        fixed("/robots.txt", plainText, "User-agent: *\nDisallow: /api/\n"),
        fixed("/favicon.ico", "image/x-icon", resource("pages/favicon.ico")),
    };
    // Routes are tried in order, and visitors should not wait behind the API's.
    const auto isUnderApi = [](const http::Route& route) { return route.path.startsWith("/api/"); };
    std::ranges::remove_copy_if(api.routes(), std::back_inserter(routes), isUnderApi);
    const auto visit = [&visits](const Exchange& exchange) { visits.visit(exchange); };
    routes.push_back({"GET", "/{code}", visit});
    routes.push_back({"POST", "/{code}", visit, true});
    routes.push_back({"GET", "/app/{file}", webPage});
    routes.push_back(fixed("/api/v1/openapi.json", "application/json", resource("openapi.json")));
    std::ranges::copy_if(api.routes(), std::back_inserter(routes), isUnderApi);
    return routes;
}

http::HandlerFactory front(ApiRoutes& api, Visits& visits, const Readiness& state) {
    return [&api, &visits, routes = allRoutes(api, visits, state)] {
        return std::make_unique<Front>(api, visits, routes);
    };
}

} // namespace waypost::routes
