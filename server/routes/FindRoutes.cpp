#include "server/links/QrCode.h"
#include "server/routes/LinkRoutes.h"

namespace waypost::routes {
namespace {

using Work = ApiRoutes::Work;
using Who = ApiRoutes::Who;
using http::Response;

Result<Response> list(LinkFinder& finder, const Call& call) {
    api::LinkQuery query{.text = call.parameters.value("q"),
                         .cursor = call.parameters.value("cursor"),
                         .tag = call.parameters.value("tag"),
                         .domain = call.parameters.value("domain"),
                         .host = call.parameters.value("host")};
    WAYPOST_TRY(query.status, call.choice<LinkStatus>("status"));
    WAYPOST_TRY(query.owner, call.number("owner", 1, std::numeric_limits<int>::max()));
    WAYPOST_TRY(query.limit, call.pageSize());
    WAYPOST_TRY(query.withPasswordHashes, call.flag("password_hashes"));
    WAYPOST_TRY(const auto order, call.choice<api::LinkOrder>("sort"));
    query.order = order.value_or(query.order);
    return json(finder.list(call.caller, query));
}

Result<Response> stats(LinkFinder& finder, const Call& call, const std::optional<LinkName>& name) {
    api::StatsQuery query{.tag = call.parameters.value("tag").trimmed(),
                          .from = call.parameters.value("from"),
                          .to = call.parameters.value("to"),
                          // In a query, a "+" that nobody encoded arrives as a space.
                          .timeZone = call.parameters.value("time_zone").replace(u' ', u'+')};
    WAYPOST_TRY(const auto interval, call.choice<api::Interval>("interval"));
    query.interval = interval.value_or(query.interval);
    const QString format = call.parameters.value("format", "json");
    if (format != "json" && format != "csv") return Call::badParameter("format", "json or csv");
    WAYPOST_TRY(const api::Stats found, finder.stats(name, query));
    return format == "csv" ? Response::of(200, "text/csv; charset=utf-8", found.toCsv()) : json(found);
}

Result<Response> qrCode(LinkFinder& finder, const Call& call, const LinkName& name) {
    WAYPOST_TRY(const auto format, call.choice<api::QrFormat>("format"));
    WAYPOST_TRY(const auto size, call.number("size", 32, 4096));
    WAYPOST_TRY(const api::Link link, finder.show(call.caller, name));
    WAYPOST_TRY(const QByteArray image, qrCodeOf(link.shortUrl, format.value_or(api::QrFormat::Svg),
                                                 static_cast<int>(size.value_or(512))));
    return Response::of(200, format == api::QrFormat::Png ? "image/png" : "image/svg+xml", image);
}

} // namespace

void addFindRoutes(ApiRoutes& routes, LinkFinder& finder, const Site& site) {
    using Handler = Result<Response> (*)(LinkFinder&, const Call&, const LinkName&);
    const auto addForLink = [&](const QString& rest, const QStringList& parameters, Handler handler) {
        routes.add({"GET", "/api/v1/urls/{code}" + rest, Work::Read, Who::Anyone,
                    parameters + QStringList{"domain"}},
                   [&finder, &site, handler](const Call& call) -> Result<Response> {
                       WAYPOST_TRY(const LinkName name, linkNameOf(call, site));
                       return handler(finder, call, name);
                   });
    };
    const QStringList ofStats{"interval", "from", "to", "time_zone", "format"};

    routes.add(
        {"GET",
         "/api/v1/urls",
         Work::Read,
         Who::Anyone,
         {"q", "status", "tag", "owner", "domain", "host", "sort", "password_hashes", "limit", "cursor"}},
        [&finder](const Call& call) { return list(finder, call); });
    addForLink({}, {}, [](LinkFinder& links, const Call& call, const LinkName& name) -> Result<Response> {
        WAYPOST_TRY(const api::Link link, links.show(call.caller, name));
        return withVersion(json(link), link);
    });
    addForLink("/history", {"limit", "cursor"},
               [](LinkFinder& links, const Call& call, const LinkName& name) -> Result<Response> {
                   WAYPOST_TRY(const int limit, call.pageSize());
                   return json(links.history(call.caller, name, limit, call.parameters.value("cursor")));
               });
    addForLink("/qr", {"format", "size"}, qrCode);
    addForLink("/stats", ofStats, [](LinkFinder& links, const Call& call, const LinkName& name) {
        return stats(links, call, name);
    });
    routes.add({"GET", "/api/v1/stats", Work::Read, Who::Anyone, ofStats + QStringList{"tag"}},
               [&finder](const Call& call) { return stats(finder, call, {}); });
    routes.add({"GET", "/api/v1/tags", Work::Read, Who::Anyone, {"limit", "cursor"}},
               [&finder](const Call& call) -> Result<Response> {
                   WAYPOST_TRY(const int limit, call.pageSize());
                   return json(finder.tags(limit, call.parameters.value("cursor")));
               });
}

} // namespace waypost::routes
