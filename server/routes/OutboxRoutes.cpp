#include "server/routes/OutboxRoutes.h"

namespace waypost::routes {
namespace {

using Work = ApiRoutes::Work;
using Who = ApiRoutes::Who;
using Answer = Result<http::Response>;

qint64 idOf(const Call& call) {
    return call.arguments.at(0).toLongLong();
}

// A receiver may repeat a webhook's secret path, or the payload, so only admins get more than its status.
void keepFromViewer(const Call& call, QString& answer) {
    if (call.caller.role != Role::Admin && answer.startsWith("HTTP ")) answer = answer.section(u' ', 0, 1);
}

Answer show(const OutboxDesk& desk, const Call& call) {
    WAYPOST_TRY(api::DeliveryDetail row, desk.show(call.arguments.at(0)));
    // It holds a destination, and the link may be protected, or have become so since.
    if (call.caller.role != Role::Admin && row.event.startsWith("link.")) row.payload = QJsonValue();
    if (row.lastError) keepFromViewer(call, *row.lastError);
    for (api::Attempt& attempt : row.history) keepFromViewer(call, attempt.answer);
    return json(row);
}

Answer report(const OutboxDesk& desk, const Call& call) {
    api::OutboxQuery query{.channel = call.parameters.value("channel"),
                           .cursor = call.parameters.value("cursor")};
    WAYPOST_TRY(query.report, call.reportQuery());
    WAYPOST_TRY(query.state, call.choice<api::DeliveryState>("state"));
    WAYPOST_TRY(query.limit, call.pageSize());
    WAYPOST_TRY(api::OutboxReport found, desk.report(query));
    for (api::Delivery& row : found.items)
        if (row.lastError) keepFromViewer(call, *row.lastError);
    return json(found);
}

} // namespace

void addWebhookRoutes(ApiRoutes& routes, const Webhooks& webhooks) {
    routes.add({"POST", "/api/v1/webhooks", Work::Write, Who::Admins},
               [&webhooks](const Call& call) -> Answer {
                   WAYPOST_TRY(const auto request, call.body<api::CreateWebhook>());
                   return json(webhooks.create(call.caller, request), 201);
               });
    routes.add({"GET", "/api/v1/webhooks", Work::Read, Who::Admins},
               [&webhooks](const Call& /*call*/) { return json(webhooks.list()); });
    routes.add({"GET", "/api/v1/webhooks/{id}", Work::Read, Who::Admins},
               [&webhooks](const Call& call) { return json(webhooks.show(idOf(call))); });
    routes.add({"PATCH", "/api/v1/webhooks/{id}", Work::Write, Who::Admins},
               [&webhooks](const Call& call) -> Answer {
                   WAYPOST_TRY(const auto edit, call.body<api::EditWebhook>());
                   return json(webhooks.edit(call.caller, idOf(call), edit));
               });
    routes.add({"DELETE", "/api/v1/webhooks/{id}", Work::Write, Who::Admins},
               [&webhooks](const Call& call) { return json(webhooks.remove(call.caller, idOf(call))); });
}

void addOutboxRoutes(ApiRoutes& routes, const OutboxDesk& desk) {
    routes.add({"GET",
                "/api/v1/ops/outbox",
                Work::Operations,
                Who::Watchers,
                {"span", "node", "state", "channel", "limit", "cursor"}},
               [&desk](const Call& call) { return report(desk, call); });
    routes.add({"POST", "/api/v1/ops/outbox/retry-dead", Work::Write, Who::Admins},
               [&desk](const Call& call) -> Answer {
                   WAYPOST_TRY(const auto request, call.body<api::RetryDead>());
                   return json(desk.retryDead(call.caller, request));
               });
    routes.add({"POST", "/api/v1/ops/outbox/discard-dead", Work::Write, Who::Admins},
               [&desk](const Call& call) -> Answer {
                   WAYPOST_TRY(const auto request, call.body<api::RetryDead>());
                   return json(desk.discardDead(call.caller, request));
               });
    routes.add({"GET", "/api/v1/ops/outbox/{id}", Work::Read, Who::Watchers},
               [&desk](const Call& call) { return show(desk, call); });
    routes.add({"DELETE", "/api/v1/ops/outbox/{id}", Work::Write, Who::Admins},
               [&desk](const Call& call) { return json(desk.discard(call.caller, call.arguments.at(0))); });
    routes.add({"POST", "/api/v1/ops/outbox/{id}/retry", Work::Write, Who::Admins},
               [&desk](const Call& call) { return json(desk.retry(call.caller, call.arguments.at(0))); });
    routes.add({"PATCH", "/api/v1/ops/channels/{name}", Work::Write, Who::Admins},
               [&desk](const Call& call) -> Answer {
                   WAYPOST_TRY(const auto edit, call.body<api::EditChannel>());
                   WAYPOST_TRY(const bool paused, required(edit.paused, "paused"));
                   WAYPOST_TRY(const auto confirmation,
                               desk.pause(call.caller, call.arguments.at(0), paused));
                   return json(confirmation, statusOf(confirmation));
               });
    routes.add({"POST", "/api/v1/ops/channels/{name}/test", Work::Write, Who::Admins},
               [&desk](const Call& call) -> Answer {
                   WAYPOST_TRY(const auto request, call.body<api::SendTest>());
                   return json(desk.sendTest(call.caller, call.arguments.at(0), request), 201);
               });
}

} // namespace waypost::routes
