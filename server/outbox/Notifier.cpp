#include "server/outbox/Notifier.h"

#include "server/outbox/Mail.h"

namespace waypost {
namespace {

using namespace storage;
using api::Event;
using outbox::Message;

template <class Data> struct EventBody {
    const QString& type;
    Time timestamp;
    const Data& data;

    static void fields(auto& self, auto&& field) {
        field("type", self.type);
        field("timestamp", self.timestamp);
        field("data", self.data);
    }
};

template <class Data> QByteArray eventBody(const QString& type, const Data& data, Time now) {
    return api::toJson(EventBody<Data>{type, now, data});
}

Message toWebhook(const api::Webhook& webhook, const QString& event, const QByteArray& body,
                  std::optional<qint64> linkId = {}) {
    return {channelOf(webhook.id), event, hostOf(webhook), body, linkId};
}

Message byMail(const QString& event, const Mail& mail, const std::vector<const Link*>& about = {}) {
    return {outbox::mailChannel, event, mail.to, api::toJson(mail),
            about.size() == 1 ? std::optional(about[0]->id) : std::nullopt};
}

} // namespace

std::vector<api::Link> Notifier::present(const std::vector<const Link*>& links, Time now) const {
    std::vector<api::Link> presented;
    presented.reserve(links.size());
    for (const Link* link : links) presented.push_back(api::Link::from(*link, m_baseUrl, now));
    return presented;
}

Result<void> Notifier::linksCreated(Sql& sql, const Account& owner, const std::vector<const Link*>& links,
                                    Time now) {
    for (const Link* link : links) WAYPOST_CHECK(linkChanged(sql, Event::LinkCreated, *link, now));
    if (links.empty() || owner.email.isEmpty() || !owner.mailOnCreate || !hasMail()) return {};
    return outbox::add(
        sql, byMail(nameOf(Event::LinkCreated), Mail::linksCreated(owner.email, present(links, now)), links));
}

Result<void> Notifier::linksExpiring(Sql& sql, const Account& owner, const std::vector<const Link*>& links,
                                     Time now) {
    if (owner.email.isEmpty() || !owner.mailOnExpiry || owner.isDisabled || !hasMail()) return {};
    return outbox::add(sql,
                       byMail("link.expiring", Mail::linksExpiring(owner.email, present(links, now)), links));
}

Result<void> Notifier::linkChanged(Sql& sql, Event event, const Link& link, Time now) {
    const auto channels = m_channels.current();
    const auto subscribers = channels->subscribersOf(event);
    if (subscribers.empty()) return {};
    const QString type = nameOf(event);
    const QByteArray body = eventBody(type, api::Link::from(link, m_baseUrl, now), now);
    for (const api::Webhook* webhook : subscribers)
        WAYPOST_CHECK(outbox::add(sql, toWebhook(*webhook, type, body, link.id)));
    return {};
}

void Notifier::committed() {
    const auto channels = m_channels.current();
    if (channels->mailServer || !channels->webhooks.empty()) m_dispatcher.wake();
}

bool Notifier::anyoneHearsOfAlerts() const {
    const auto channels = m_channels.current();
    return !channels->alertAddresses.isEmpty() || !channels->subscribersOf(Event::AlertRaised).empty() ||
           !channels->subscribersOf(Event::AlertCleared).empty();
}

std::vector<Message> Notifier::aboutAlert(const api::Alert& alert, bool raised, Time now) const {
    const auto channels = m_channels.current();
    const Event event = raised ? Event::AlertRaised : Event::AlertCleared;
    std::vector<Message> messages;
    for (const api::Webhook* webhook : channels->subscribersOf(event))
        messages.push_back(toWebhook(*webhook, nameOf(event), eventBody(nameOf(event), alert, now)));
    for (const QString& address : channels->alertAddresses)
        messages.push_back(byMail(nameOf(event), Mail::alert(address, alert, raised, m_baseUrl)));
    return messages;
}

Message Notifier::testMail(const QString& to) const {
    return byMail("test", Mail::test(to, m_baseUrl));
}

Message Notifier::testWebhook(const api::Webhook& webhook, Time now) const {
    return toWebhook(webhook, "test",
                     eventBody("test", QMap<QString, QString>{{"base_url", m_baseUrl}}, now));
}

} // namespace waypost
