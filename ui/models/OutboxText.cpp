#include "ui/models/OutboxText.h"

#include "ui/kit/Format.h"
#include "ui/models/AuditText.h"

#include <QJsonDocument>

namespace waypost::ui {

using namespace std::chrono_literals;
using api::DeliveryState;

QString OutboxText::state(DeliveryState state) {
    switch (state) {
    case DeliveryState::Pending: return tr("Pending");
    case DeliveryState::Retrying: return tr("Retrying");
    case DeliveryState::Dead: return tr("Dead");
    case DeliveryState::Delivered: return tr("Delivered");
    }
    return {};
}

Cell OutboxText::state(const api::Delivery& delivery) {
    constexpr std::array tones{Tone::Neutral, Tone::Warning, Tone::Bad, Tone::Good};
    if (delivery.inFlight) return Cell::pill(Tone::Accent, tr("Sending"));
    return Cell::pill(tones.at(static_cast<std::size_t>(delivery.state)), state(delivery.state));
}

QString OutboxText::event(const QString& event) {
    if (event == "test") return tr("Test");
    if (event == "link.expiring") return tr("Link about to expire");
    if (event == "alert.raised") return tr("Alert raised");
    return event == "alert.cleared" ? tr("Alert cleared") : AuditText::action(event);
}

QString OutboxText::count(std::optional<qint64> count) {
    return count ? Format::count(*count) : Format::unknown();
}

QString OutboxText::name(const api::Channel& channel) {
    return channel.kind == api::DeliveryKind::Mail ? tr("Mail")
                                                   : tr("%1 (%2)").arg(channel.target, channel.name);
}

// Webhooks that share a host are told apart by their channel's name.
QString OutboxText::recipient(const api::Delivery& delivery, const api::OutboxReport& report) {
    const bool isShared = std::ranges::count(report.channels, delivery.recipient, &api::Channel::target) > 1;
    return isShared ? delivery.channel : delivery.recipient;
}

QString OutboxText::summary(const api::OutboxReport& report) {
    if (report.channels.empty() || report.error) return tr("Mail and webhooks, and what became of them");
    return tr("Channels: %1  ·  Delivered in the last day: %2")
        .arg(Format::count(std::ssize(report.channels)), count(report.delivered));
}

QString OutboxText::payload(const api::DeliveryDetail& delivery) {
    if (delivery.payload.isNull()) return tr("Only an admin may read this payload.");
    const QJsonObject body = delivery.payload.toObject();
    if (delivery.kind == api::DeliveryKind::Mail)
        return tr("To: %1\nSubject: %2\n\n%3")
            .arg(body["to"].toString(), body["subject"].toString(), body["text"].toString());
    return QString::fromUtf8(QJsonDocument(body).toJson());
}

QString OutboxText::howToSetUp() {
    return tr("A webhook tells another program about links and alerts. To mail owners and admins, start "
              "Waypost with the settings mail.url and mail.from.");
}

QString OutboxText::countdown(Duration left) {
    const auto whole = std::chrono::ceil<std::chrono::seconds>(left);
    if (whole <= 0s) return tr("Due now");
    if (whole < 1min) return tr("in %1 s").arg(whole / 1s);
    if (whole < 1h) return tr("in %1 min %2 s").arg(whole / 1min).arg(whole % 1min / 1s);
    return tr("in %1 h %2 min").arg(whole / 1h).arg(whole % 1h / 1min);
}

QString OutboxText::nextAttempt(const api::Delivery& delivery, const api::OutboxReport& report) {
    if (delivery.inFlight) return tr("Under way");
    if (!delivery.nextAttemptAt) return delivery.state == DeliveryState::Dead ? tr("Given up") : QString();
    const auto channel = std::ranges::find(report.channels, delivery.channel, &api::Channel::name);
    if (channel != report.channels.end() && channel->paused) return tr("Paused");
    return countdown(*delivery.nextAttemptAt - report.now);
}

QList<Column> OutboxText::deliveryColumns() {
    return {{tr("Notice")}, {tr("State"), 5.4}, {tr("Attempts")}, {tr("Next attempt"), 6.2, Qt::AlignRight}};
}

Row OutboxText::row(const api::Delivery& delivery, const api::OutboxReport& report) {
    const bool failing = delivery.state != DeliveryState::Delivered;
    return {
        delivery.id,
        {Cell::strong(event(delivery.event),
                      tr("%1  ·  %2").arg(Format::recent(delivery.createdAt), recipient(delivery, report))),
         state(delivery),
         {Format::count(delivery.attempts), failing ? delivery.lastError.value_or(QString()) : QString()},
         {nextAttempt(delivery, report)}}};
}

QList<Column> OutboxText::channelColumns() {
    return {{tr("Channel")},
            {tr("Sends")},
            {tr("Waiting"), 4, Qt::AlignRight},
            {tr("Dead"), 4, Qt::AlignRight},
            {tr("State"), 5.4}};
}

Row OutboxText::row(const api::Channel& channel, const api::Webhook* webhook) {
    Cell title = Cell::strong(channel.target, channel.name);
    Cell sends{Format::unknown()};
    Cell state =
        channel.paused ? Cell::pill(Tone::Warning, tr("Paused")) : Cell::pill(Tone::Good, tr("Active"));
    if (!channel.enabled) state = Cell::pill(Tone::Bad, tr("Disabled"));
    if (channel.kind == api::DeliveryKind::Mail) {
        title = Cell::strong(name(channel), channel.target);
        sends = {tr("What each account has chosen")};
    } else if (webhook != nullptr) {
        QStringList events;
        for (const api::Event each : webhook->events) events << event(nameOf(each));
        title.text = webhook->url;
        sends = {events.size() == namesOf(api::Event{}).size() ? tr("All events") : events.join(" · "),
                 webhook->disabledReason.value_or(QString())};
    }
    return {channel.name, {title, sends, {count(channel.waiting)}, {count(channel.dead)}, state}};
}

} // namespace waypost::ui
