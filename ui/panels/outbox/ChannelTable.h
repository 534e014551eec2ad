#pragma once

#include "server/client/Client.h"
#include "ui/kit/Poller.h"
#include "ui/kit/TableCard.h"

namespace waypost::ui {

// Mail and each webhook, with all that can be done to them.
class ChannelTable : public TableCard {
    Q_OBJECT

public:
    explicit ChannelTable(Client& client);

    void showReport(const api::OutboxReport& report);
    void addWebhook();
    void setPaused(const QString& name, bool paused);

signals:
    // How an action went.
    void finished(waypost::ui::Tone tone, const QString& text);
    void testQueued(const QString& id);
    void wantsToBeShown();

private:
    void addChannelActions();
    void addWebhookActions();
    void showChannels();
    [[nodiscard]] api::Channel channelNamed(const QString& name) const;
    [[nodiscard]] const api::Webhook* webhookOf(const QString& channel) const;
    [[nodiscard]] Client::Done<api::Webhook> reporting(const QString& done);
    void sendTest(const QString& name);
    void editWebhook(const api::Webhook& webhook);
    void disableWebhook(const api::Webhook& webhook);
    void removeWebhook(const api::Webhook& webhook);

    Client& m_client;
    std::vector<api::Channel> m_channels;
    std::vector<api::Webhook> m_webhooks;
    Poller m_poller;
};

} // namespace waypost::ui
