#pragma once

#include "server/outbox/OutboxDesk.h"
#include "server/outbox/Webhooks.h"
#include "server/routes/ApiRoutes.h"

namespace waypost::routes {

void addWebhookRoutes(ApiRoutes& routes, const Webhooks& webhooks);
void addOutboxRoutes(ApiRoutes& routes, const OutboxDesk& desk);

} // namespace waypost::routes
