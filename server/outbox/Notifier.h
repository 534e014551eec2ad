#pragma once

#include "server/api/LinkTypes.h"
#include "server/domain/Account.h"
#include "server/outbox/Dispatcher.h"

namespace waypost {

// Decides who hears of what, and writes that to the outbox in the transaction of its cause. With no
// channel set up, it does nothing, and costs next to nothing.
class Notifier {
public:
    using Message = storage::outbox::Message;

    Notifier(const Channels& channels, Dispatcher& dispatcher, const QString& baseUrl)
        : m_channels(channels), m_dispatcher(dispatcher), m_baseUrl(baseUrl) {}

    Result<void> linksCreated(storage::Sql& sql, const Account& owner, const std::vector<const Link*>& links,
                              Time now);
    Result<void> linksExpiring(storage::Sql& sql, const Account& owner, const std::vector<const Link*>& links,
                               Time now);
    Result<void> linkChanged(storage::Sql& sql, api::Event event, const Link& link, Time now);
    // After the commit.
    void committed();

    [[nodiscard]] bool hasMail() const { return m_channels.current()->mailServer.has_value(); }
    [[nodiscard]] bool anyoneHearsOfAlerts() const;
    // These only compose.
    [[nodiscard]] std::vector<Message> aboutAlert(const api::Alert& alert, bool raised, Time now) const;
    [[nodiscard]] Message testMail(const QString& to) const;
    [[nodiscard]] Message testWebhook(const api::Webhook& webhook, Time now) const;

private:
    [[nodiscard]] std::vector<api::Link> present(const std::vector<const Link*>& links, Time now) const;

    const Channels& m_channels;
    Dispatcher& m_dispatcher;
    const QString& m_baseUrl;
};

} // namespace waypost
