#include "server/routes/AccountRoutes.h"

namespace waypost::routes {
namespace {

// What is not a number becomes 0, which is nobody's id.
qint64 accountOf(const Call& call) {
    return call.arguments.at(0) == "me" ? call.caller.id : call.arguments.at(0).toLongLong();
}

} // namespace

void addAccountRoutes(ApiRoutes& routes, Keys& keys) {
    using Work = ApiRoutes::Work;
    using Answer = Result<http::Response>;
    routes.add({"GET", "/api/v1/accounts/me", Work::Operations}, [](const Call& call) {
        return json(api::Account{call.caller.id, call.caller.name, call.caller.role});
    });
    routes.add({"POST", "/api/v1/accounts/{id}/keys", Work::Write}, [&keys](const Call& call) -> Answer {
        WAYPOST_TRY(const auto request, call.body<api::CreateKey>());
        return json(keys.create(accountOf(call), request), 201);
    });
    routes.add({"GET", "/api/v1/accounts/{id}/keys", Work::Read, {"limit", "cursor"}},
               [&keys](const Call& call) -> Answer {
                   WAYPOST_TRY(const int limit, call.pageSize());
                   return json(keys.list(accountOf(call), limit, call.parameters.value("cursor")));
               });
    routes.add(
        {"DELETE", "/api/v1/accounts/{id}/keys/{key_id}", Work::Write}, [&keys](const Call& call) -> Answer {
            WAYPOST_TRY(const auto key, keys.revoke(accountOf(call), call.arguments.at(1).toLongLong()));
            return json(key, statusOf(key.confirmation));
        });
}

} // namespace waypost::routes
