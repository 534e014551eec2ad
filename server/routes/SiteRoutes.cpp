#include "server/routes/LinkRoutes.h"

namespace waypost::routes {

void addSiteRoutes(ApiRoutes& routes, const SiteEditor& editor) {
    using Work = ApiRoutes::Work;
    using Who = ApiRoutes::Who;
    using Answer = Result<http::Response>;

    routes.add({"GET", "/api/v1/domains", Work::Read, Who::Anyone},
               [&editor](const Call& /*call*/) { return json(editor.domains()); });
    routes.add({"POST", "/api/v1/domains", Work::Write, Who::Admins}, [&editor](const Call& call) -> Answer {
        WAYPOST_TRY(const auto request, call.body<api::CreateDomain>());
        return json(editor.addDomain(call.caller, request), 201);
    });
    routes.add({"PATCH", "/api/v1/domains/{host}", Work::Write, Who::Admins},
               [&editor](const Call& call) -> Answer {
                   WAYPOST_TRY(const auto edit, call.body<api::EditDomain>());
                   return json(editor.editDomain(call.caller, call.arguments.at(0), edit));
               });
    routes.add({"DELETE", "/api/v1/domains/{host}", Work::Write, Who::Admins}, [&editor](const Call& call) {
        return json(editor.removeDomain(call.caller, call.arguments.at(0)));
    });

    routes.add({"GET", "/api/v1/blocked-hosts", Work::Read, Who::Anyone},
               [&editor](const Call& /*call*/) { return json(editor.blockedHosts()); });
    routes.add({"POST", "/api/v1/blocked-hosts", Work::Write, Who::Admins},
               [&editor](const Call& call) -> Answer {
                   WAYPOST_TRY(const auto request, call.body<api::BlockedHost>());
                   return json(editor.block(call.caller, request.host, true), 201);
               });
    routes.add(
        {"DELETE", "/api/v1/blocked-hosts/{host}", Work::Write, Who::Admins},
        [&editor](const Call& call) { return json(editor.block(call.caller, call.arguments.at(0), false)); });
}

} // namespace waypost::routes
