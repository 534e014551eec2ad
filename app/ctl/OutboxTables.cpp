#include "app/ctl/OutboxTables.h"

#include "app/ctl/Cells.h"
#include "app/ctl/Table.h"

#include <QJsonDocument>

namespace waypost::ctl {
namespace {

QString stateCell(const api::Delivery& delivery) {
    return delivery.inFlight ? QString("sending") : nameOf(delivery.state);
}

QString stateCell(const api::Channel& channel) {
    if (!channel.enabled) return "disabled";
    return channel.paused ? QString("paused") : QString("on");
}

QString countdownCell(std::optional<Time> due, Time now) {
    if (!due) return textCell({});
    return *due <= now ? QString("due") : "in " + durationCell((*due - now).count());
}

void printPayload(Output& output, const api::DeliveryDetail& delivery) {
    const QJsonObject payload = delivery.payload.toObject();
    const QString text =
        delivery.kind == api::DeliveryKind::Mail
            ? "Subject: " + payload["subject"].toString() + "\n\n" + payload["text"].toString()
            : QString::fromUtf8(QJsonDocument(payload).toJson());
    output.line({});
    // Indented, so that none of it passes for a line of ours.
    for (const QString& line : text.trimmed().split(u'\n'))
        output.line(line.isEmpty() ? line : "    " + line);
}

} // namespace

QStringList deliveryHeadings() {
    return {"ID", "CREATED", "CHANNEL", "EVENT", "STATE", "ATTEMPTS", "NEXT", "TO", "LAST ERROR"};
}

QStringList deliveryRow(const api::Delivery& delivery, Time now) {
    return {delivery.id,
            timeCell(delivery.createdAt),
            delivery.channel,
            delivery.event,
            stateCell(delivery),
            countCell(delivery.attempts),
            countdownCell(delivery.nextAttemptAt, now),
            delivery.recipient,
            textCell(delivery.lastError)};
}

void printOutbox(Output& output, const api::OutboxReport& report, const ReportOptions& options) {
    Table summary;
    summary.add({"Nodes", scopeCell(report.scope)});
    summary.add({"Pending", countCell(report.pending)});
    summary.add({"Retrying", countCell(report.retrying)});
    summary.add({"Dead", countCell(report.dead)});
    summary.add({"Delivered", countCell(report.delivered)});
    summary.add({"Oldest waiting", durationCell(report.oldestAgeMs)});
    summary.add({"Attempts in " + options.spanText(),
                 countCell(report.deliveries) + " delivered, " + countCell(report.failures) + " failed"});
    summary.print(output);

    Table channels({"CHANNEL", "STATE", "WAITING", "DEAD", "TARGET"});
    for (const api::Channel& channel : report.channels)
        channels.add({channel.name, stateCell(channel), countCell(channel.waiting), countCell(channel.dead),
                      channel.target});
    if (report.channels.empty())
        output.note("Nothing is sent, as there is no webhook and mail is not set up.");
    else
        channels.printAsSection(output);

    Table rows(deliveryHeadings());
    for (const api::Delivery& delivery : report.items) rows.add(deliveryRow(delivery, report.now));
    if (!report.items.empty()) rows.printAsSection(output);
    if (report.nextCursor) output.note("There is more: see \"waypostctl outbox list\".");
}

void printDelivery(Output& output, const api::DeliveryDetail& delivery) {
    Table summary;
    summary.add({"ID", delivery.id});
    summary.add({"Channel", delivery.channel});
    summary.add({"Event", delivery.event});
    summary.add({"To", delivery.recipient});
    summary.add({"State", stateCell(delivery)});
    summary.add({"Created", timeCell(delivery.createdAt)});
    summary.add({"Next attempt", timeCell(delivery.nextAttemptAt)});
    summary.add({"Last error", textCell(delivery.lastError)});
    summary.print(output);
    printPayload(output, delivery);

    Table attempts({"ATTEMPT", "WHEN", "NODE", "TOOK", "DELIVERED", "ANSWER"});
    for (const api::Attempt& attempt : delivery.history)
        attempts.add({countCell(attempt.number), timeCell(attempt.at), attempt.node,
                      durationCell(attempt.tookMs), yesOrNo(attempt.delivered), textCell(attempt.answer)});
    if (!delivery.history.empty()) attempts.printAsSection(output);
}

} // namespace waypost::ctl
