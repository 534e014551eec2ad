#include "server/routes/AccountRoutes.h"

#include "server/ops/AuditTrail.h"

namespace waypost::routes {
namespace {

using Work = ApiRoutes::Work;
using Who = ApiRoutes::Who;
using Answer = Result<http::Response>;

// What is not a number becomes 0, which is nobody's id.
Result<qint64> accountOf(const Call& call) {
    const qint64 id = call.arguments.at(0) == "me" ? call.caller.id : call.arguments.at(0).toLongLong();
    if (id == call.caller.id || call.caller.role == Role::Admin) return id;
    return fail(ErrorKind::Forbidden, "role_forbids", "Only an admin can see or change another account.");
}

Answer change(const Accounts& accounts, const Call& call, const api::EditAccount& edit) {
    WAYPOST_TRY(const qint64 id, accountOf(call));
    WAYPOST_TRY(const auto changed, accounts.edit(call.caller, id, edit));
    return json(changed, statusOf(changed.confirmation));
}

} // namespace

void addAccountRoutes(ApiRoutes& routes, const Accounts& accounts) {
    routes.add({"GET", "/api/v1/accounts/me", Work::Operations, Who::Anyone},
               [](const Call& call) { return json(api::Account::from(call.caller)); });
    routes.add({"POST", "/api/v1/accounts", Work::Write, Who::Admins},
               [&accounts](const Call& call) -> Answer {
                   WAYPOST_TRY(const auto request, call.body<api::CreateAccount>());
                   return json(accounts.create(call.caller, request), 201);
               });
    routes.add({"GET", "/api/v1/accounts", Work::Read, Who::Admins, {"limit", "cursor"}},
               [&accounts](const Call& call) -> Answer {
                   WAYPOST_TRY(const int limit, call.pageSize());
                   return json(accounts.list(limit, call.parameters.value("cursor")));
               });
    routes.add({"GET", "/api/v1/accounts/{id}", Work::Read, Who::Anyone},
               [&accounts](const Call& call) -> Answer {
                   WAYPOST_TRY(const qint64 id, accountOf(call));
                   return json(accounts.show(id));
               });
    routes.add({"PATCH", "/api/v1/accounts/{id}", Work::Write, Who::Makers},
               [&accounts](const Call& call) -> Answer {
                   WAYPOST_TRY(const auto edit, call.body<api::EditAccount>());
                   return change(accounts, call, edit);
               });
    routes.add({"DELETE", "/api/v1/accounts/{id}", Work::Write, Who::Admins},
               [&accounts](const Call& call) { return change(accounts, call, {.disabled = true}); });
}

void addKeyRoutes(ApiRoutes& routes, Keys& keys) {
    routes.add({"POST", "/api/v1/accounts/{id}/keys", Work::Write, Who::Makers},
               [&keys](const Call& call) -> Answer {
                   WAYPOST_TRY(const qint64 id, accountOf(call));
                   WAYPOST_TRY(const auto request, call.body<api::CreateKey>());
                   return json(keys.create(call.caller, id, request), 201);
               });
    routes.add({"GET", "/api/v1/accounts/{id}/keys", Work::Read, Who::Anyone, {"limit", "cursor"}},
               [&keys](const Call& call) -> Answer {
                   WAYPOST_TRY(const qint64 id, accountOf(call));
                   WAYPOST_TRY(const int limit, call.pageSize());
                   return json(keys.list(id, limit, call.parameters.value("cursor")));
               });
    routes.add({"DELETE", "/api/v1/accounts/{id}/keys/{key_id}", Work::Write, Who::Makers},
               [&keys](const Call& call) -> Answer {
                   WAYPOST_TRY(const qint64 id, accountOf(call));
                   WAYPOST_TRY(const auto key,
                               keys.revoke(call.caller, id, call.arguments.at(1).toLongLong()));
                   return json(key, statusOf(key.confirmation));
               });
}

void addAuditRoute(ApiRoutes& routes, storage::Database& database) {
    routes.add({"GET", "/api/v1/audit", Work::Read, Who::Admins, {"q", "action", "actor", "limit", "cursor"}},
               [&database](const Call& call) -> Answer {
                   api::AuditQuery query{.text = call.parameters.value("q").trimmed(),
                                         .action = call.parameters.value("action"),
                                         .cursor = call.parameters.value("cursor")};
                   WAYPOST_TRY(query.actorId, call.number("actor", 0, std::numeric_limits<int>::max()));
                   WAYPOST_TRY(query.limit, call.pageSize());
                   return json(readAudit(database, query));
               });
}

} // namespace waypost::routes
