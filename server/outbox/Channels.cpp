#include "server/outbox/Channels.h"

#include "server/storage/AccountTable.h"
#include "server/storage/OutboxTable.h"
#include "server/storage/WebhookTable.h"

namespace waypost {

using namespace storage;

QString channelOf(qint64 webhookId) {
    return "webhook-" + QString::number(webhookId);
}

QString hostOf(const api::Webhook& webhook) {
    return webhook.url.section(u'/', 2, 2).section(u'?', 0, 0).section(u'#', 0, 0).section(u'\\', 0, 0);
}

std::vector<api::Channel> Channels::Snapshot::all() const {
    std::vector<api::Channel> channels;
    if (mailServer) channels.push_back({outbox::mailChannel, api::DeliveryKind::Mail, *mailServer});
    for (const api::Webhook& webhook : webhooks)
        channels.push_back(
            {channelOf(webhook.id), api::DeliveryKind::Webhook, hostOf(webhook), webhook.enabled});
    for (api::Channel& channel : channels) channel.paused = paused.contains(channel.name);
    return channels;
}

const api::Webhook* Channels::Snapshot::webhookOf(const QString& channel) const {
    const auto found =
        std::ranges::find(webhooks, channel, [](const api::Webhook& it) { return channelOf(it.id); });
    return found == webhooks.end() ? nullptr : &*found;
}

std::vector<const api::Webhook*> Channels::Snapshot::subscribersOf(api::Event event) const {
    std::vector<const api::Webhook*> subscribers;
    for (const api::Webhook& webhook : webhooks)
        if (webhook.enabled && std::ranges::count(webhook.events, event) > 0) subscribers.push_back(&webhook);
    return subscribers;
}

Channels::Channels(const Settings& settings)
    : m_current(std::make_shared<Snapshot>(
          Snapshot{settings.mailUrl ? std::optional(settings.mailUrl->server) : std::nullopt})) {}

Result<void> Channels::load(Sql& sql, const std::vector<controls::Control>& orders) {
    Snapshot snapshot{current()->mailServer};
    WAYPOST_TRY(snapshot.webhooks, webhooks::all(sql));
    WAYPOST_TRY(const auto admins, accounts::enabledAdmins(sql));
    for (const Account& admin : admins)
        if (snapshot.mailServer && admin.mailOnAlert && !admin.email.isEmpty())
            snapshot.alertAddresses << admin.email;
    snapshot.alertAddresses.removeDuplicates();
    for (const controls::Control& order : orders)
        if (order.kind == controls::Kind::ChannelPaused) snapshot.paused.insert(order.target);

    const std::scoped_lock lock(m_mutex);
    m_current = std::make_shared<Snapshot>(std::move(snapshot));
    return {};
}

std::shared_ptr<const Channels::Snapshot> Channels::current() const {
    const std::scoped_lock lock(m_mutex);
    return m_current;
}

} // namespace waypost
