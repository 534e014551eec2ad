#include "server/outbox/Webhooks.h"

#include "server/base/Bytes.h"
#include "server/base/Secrets.h"
#include "server/domain/Destination.h"
#include "server/outbox/Reach.h"
#include "server/storage/AuditTable.h"
#include "server/storage/Batches.h"
#include "server/storage/OutboxTable.h"
#include "server/storage/WebhookTable.h"

#include <set>

namespace waypost {
namespace {

using namespace storage;

api::Webhook withoutSecret(api::Webhook webhook) {
    webhook.secret = {};
    return webhook;
}

Result<api::Webhook> find(Sql& sql, qint64 id) {
    WAYPOST_TRY(const auto all, webhooks::all(sql));
    const auto found = std::ranges::find(all, id, &api::Webhook::id);
    if (found == all.end())
        return fail(ErrorKind::NotFound, "webhook_not_found", "There is no such webhook.");
    return withoutSecret(*found);
}

// The trail outlives the endpoint, so it gets a mark of the URL's path, and not the path.
api::FieldChanges differences(const std::optional<api::Webhook>& before,
                              const std::optional<api::Webhook>& after) {
    const auto asJson = [](std::optional<api::Webhook> webhook) {
        if (webhook)
            webhook->url =
                hostOf(*webhook) + " #" + QString::fromLatin1(digest(webhook->url.toUtf8()).left(2).toHex());
        return api::encode(webhook);
    };
    return api::changesBetween(asJson(before), asJson(after), {"url", "events", "enabled"});
}

} // namespace

Result<void> Webhooks::apply(api::Webhook& webhook, const api::EditWebhook& edit) const {
    if (edit.url) {
        const auto url = Destination::parse(*edit.url);
        if (!url) return fail(ErrorKind::Invalid, "invalid_url", url.error().detail, "url");
        // Only to say so early. What counts is the address that each delivery connects to.
        const auto address =
            Address::parse(viewOf(QByteArray(url->host()).replace('[', "").replace(']', "")));
        if (address && !mayReach(*address, settings.outboundAllowed))
            return fail(ErrorKind::Invalid, "address_not_allowed", whyUnreachable(*address), "url");
        webhook.url = QString::fromLatin1(url->url());
    }
    if (edit.events) {
        if (edit.events->empty())
            return fail(ErrorKind::Invalid, "invalid_field", "A webhook needs at least one event.", "events");
        const std::set<api::Event> distinct(edit.events->begin(), edit.events->end());
        webhook.events.assign(distinct.begin(), distinct.end());
    }
    if (edit.enabled && *edit.enabled != webhook.enabled) {
        webhook.enabled = *edit.enabled;
        webhook.disabledReason =
            webhook.enabled ? std::nullopt : std::optional<QString>("An admin disabled the webhook.");
    }
    return {};
}

Result<api::Webhook> Webhooks::create(const Account& actor, const api::CreateWebhook& request) const {
    if (!request.url) return fail(ErrorKind::Invalid, "missing_field", "A webhook needs \"url\".", "url");
    api::Webhook webhook{.createdAt = clock.now(),
                         .secret = {true, "whsec_" + QString::fromLatin1(randomBytes(32).toBase64())}};
    for (const QString& name : namesOf(api::Event{})) webhook.events.push_back(*fromName<api::Event>(name));
    WAYPOST_CHECK(apply(webhook, {request.url, request.events}));

    WAYPOST_CHECK(announcer.commit(changes::Kind::Controls, {}, [&](Sql& sql) -> Result<void> {
        WAYPOST_TRY(const auto all, webhooks::all(sql));
        if (all.size() >= maxCount)
            return fail(ErrorKind::Conflict, "too_many_webhooks",
                        QString("There can be at most %1 webhooks.").arg(maxCount));
        WAYPOST_TRY(webhook.id, webhooks::insert(sql, webhook));
        return audit::record(sql, actor, webhook.createdAt, "webhook.created", channelOf(webhook.id),
                             differences({}, webhook));
    }));
    return webhook;
}

Result<api::Page<api::Webhook>> Webhooks::list() const {
    WAYPOST_TRY(auto all, database.lookUp(webhooks::all));
    std::ranges::transform(all, all.begin(), withoutSecret);
    return api::Page<api::Webhook>{std::move(all)};
}

Result<api::Webhook> Webhooks::show(qint64 id) const {
    return database.lookUp([&](Sql& sql) { return find(sql, id); });
}

Result<api::Webhook> Webhooks::change(const Account& actor, qint64 id, const Mutation& mutate) const {
    api::Webhook after;
    WAYPOST_CHECK(announcer.commit(changes::Kind::Controls, {}, [&](Sql& sql) -> Result<void> {
        WAYPOST_TRY(const api::Webhook before, find(sql, id));
        after = before;
        WAYPOST_CHECK(mutate(after));
        if (api::encode(before) == api::encode(after)) return {};
        WAYPOST_CHECK(webhooks::update(sql, after));
        return audit::record(sql, actor, clock.now(), "webhook.updated", channelOf(id),
                             differences(before, after));
    }));
    // They would never be sent, and as dead rows they can be retried once it is enabled again.
    if (after.disabledReason)
        WAYPOST_CHECK(inBatches(database, [&](Sql& sql) {
            return outbox::killWaiting(sql, channelOf(id), *after.disabledReason);
        }));
    return after;
}

Result<api::Webhook> Webhooks::edit(const Account& actor, qint64 id, const api::EditWebhook& edit) const {
    return change(actor, id, [&](api::Webhook& webhook) { return apply(webhook, edit); });
}

// If this fails, the next 410 brings it here again.
void Webhooks::disableAsGone(qint64 id) const {
    (void)change(serverAccount(), id, [](api::Webhook& webhook) -> Result<void> {
        webhook.enabled = false;
        webhook.disabledReason = "The webhook answered 410 Gone, so it was disabled.";
        return {};
    });
}

// Disabled first, so that no node queues more while its rows go, and a failure leaves none orphaned.
Result<api::Webhook> Webhooks::remove(const Account& actor, qint64 id) const {
    api::Webhook removed;
    WAYPOST_CHECK(announcer.commit(changes::Kind::Controls, {}, [&](Sql& sql) -> Result<void> {
        WAYPOST_TRY(removed, find(sql, id));
        api::Webhook leaving = removed;
        leaving.disabledReason = "The webhook is being removed.";
        return webhooks::update(sql, leaving);
    }));
    WAYPOST_CHECK(
        inBatches(database, [&](Sql& sql) { return outbox::removeUndelivered(sql, channelOf(id)); }));
    WAYPOST_CHECK(announcer.commit(changes::Kind::Controls, {}, [&](Sql& sql) -> Result<void> {
        WAYPOST_CHECK(webhooks::remove(sql, id));
        WAYPOST_CHECK(controls::remove(sql, controls::Kind::ChannelPaused, channelOf(id)));
        return audit::record(sql, actor, clock.now(), "webhook.removed", channelOf(id),
                             differences(removed, {}));
    }));
    return removed;
}

} // namespace waypost
