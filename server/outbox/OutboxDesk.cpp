#include "server/outbox/OutboxDesk.h"

#include "server/api/Paging.h"
#include "server/storage/AuditTable.h"

namespace waypost {
namespace {

using namespace storage;
using api::DeliveryState;

Result<void> refuseIfBusyOrDone(const api::Delivery& row) {
    if (row.state == DeliveryState::Delivered)
        return fail(ErrorKind::Conflict, "already_delivered", "It has been delivered.");
    if (row.inFlight)
        return fail(ErrorKind::Conflict, "in_flight",
                    "A node is sending it now. Wait for that attempt to end.");
    return {};
}

api::FieldChanges differences(const api::Delivery& before, const std::optional<api::Delivery>& after) {
    return api::changesBetween(api::encode(before), api::encode(after),
                               {"state", "channel", "event", "next_attempt_at"});
}

} // namespace

Result<api::OutboxReport> OutboxDesk::report(const api::OutboxQuery& query) const {
    WAYPOST_TRY(const qint64 beforeNumber, api::idBefore(query.cursor));
    WAYPOST_TRY(const View view, observatory.view(query.report));
    api::OutboxReport report{
        .scope = view.scope,
        .now = view.now,
        .channels = channels.current()->all(),
        .spanMs = view.span.count(),
        .deliveries = view.timeline.whole().count(metric::deliveries),
        .failures = view.timeline.whole().count(metric::deliveryFailures),
        .series = observatory.series(view,
                                     {{"deliveries", Timeline::rate(metric::deliveries)},
                                      {"failures", Timeline::rate(metric::deliveryFailures)}},
                                     {{"waiting", Timeline::level(metric::outboxWaiting)},
                                      {"dead", Timeline::level(metric::outboxDead)},
                                      {"oldest_age_ms", Timeline::level(metric::outboxOldest)}}),
    };
    if (const auto added = addRows(report, query, beforeNumber); !added) report.error = added.error().detail;
    return report;
}

Result<void> OutboxDesk::addRows(api::OutboxReport& report, const api::OutboxQuery& query,
                                 qint64 beforeNumber) const {
    WAYPOST_TRY(const Census::Counts counts, census.take());
    WAYPOST_TRY(const auto rows,
                database.scan([&](Sql& sql) { return outbox::list(sql, query, beforeNumber); }));
    WAYPOST_TRY(report.now, database.scan(outbox::now));

    report.pending = counts.of(DeliveryState::Pending);
    report.retrying = counts.of(DeliveryState::Retrying);
    report.dead = counts.of(DeliveryState::Dead);
    report.delivered = counts.of(DeliveryState::Delivered);
    if (counts.oldestAge) report.oldestAgeMs = counts.oldestAge->count();
    for (api::Channel& channel : report.channels) {
        channel.waiting = counts.waiting(channel.name);
        channel.dead = counts.of(DeliveryState::Dead, channel.name);
    }
    auto page = api::pageOf(
        rows, query.limit, [](const outbox::Listed& row) { return row.delivery; },
        [](const outbox::Listed& row) { return QList{row.number}; });
    report.items = std::move(page.items);
    report.nextCursor = page.nextCursor;
    return {};
}

Result<api::DeliveryDetail> OutboxDesk::show(const QString& id) const {
    return database.lookUp([&](Sql& sql) {
        return outbox::find(sql, id).and_then(
            [&](const outbox::Listed& row) { return outbox::detailOf(sql, row); });
    });
}

Result<api::Delivery> OutboxDesk::retry(const Account& actor, const QString& id) const {
    auto retried = database.write([&](Sql& sql) -> Result<api::Delivery> {
        WAYPOST_TRY(const outbox::Listed before, outbox::find(sql, id));
        WAYPOST_CHECK(refuseIfBusyOrDone(before.delivery));
        WAYPOST_CHECK(requireWorking(before.delivery.channel));
        WAYPOST_CHECK(outbox::makeDue(sql, before.number));
        WAYPOST_TRY(const outbox::Listed after, outbox::find(sql, before.number));
        WAYPOST_CHECK(audit::record(sql, actor, clock.now(), "outbox.retried", id,
                                    differences(before.delivery, after.delivery)));
        return after.delivery;
    });
    notifier.committed();
    return retried;
}

Result<api::Retried> OutboxDesk::retryDead(const Account& actor, const api::RetryDead& request) const {
    if (request.channel) WAYPOST_CHECK(requireWorking(*request.channel));
    api::Retried retried;
    for (const api::Channel& channel : channels.current()->all()) {
        if (!channel.enabled || request.channel.value_or(channel.name) != channel.name) continue;
        // By rising number, or rows that die again at once would keep this going for ever.
        for (qint64 after = 0;;) {
            const auto revive = [&](Sql& sql) -> Result<std::vector<qint64>> {
                WAYPOST_TRY(auto numbers, outbox::dead(sql, channel.name, after));
                for (const qint64 number : numbers) WAYPOST_CHECK(outbox::makeDue(sql, number));
                if (!numbers.empty())
                    WAYPOST_CHECK(audit::record(
                        sql, actor, clock.now(), "outbox.retried", channel.name,
                        {{"state", {"dead", "retrying"}}, {"rows", {{}, qint64{std::ssize(numbers)}}}}));
                return numbers;
            };
            WAYPOST_TRY(const auto numbers, database.write(revive));
            if (numbers.empty()) break;
            retried.count += std::ssize(numbers);
            after = numbers.back();
        }
    }
    notifier.committed();
    return retried;
}

Result<api::Delivery> OutboxDesk::discard(const Account& actor, const QString& id) const {
    return database.write([&](Sql& sql) -> Result<api::Delivery> {
        WAYPOST_TRY(const outbox::Listed row, outbox::find(sql, id));
        WAYPOST_CHECK(refuseIfBusyOrDone(row.delivery));
        WAYPOST_CHECK(outbox::remove(sql, row.number));
        WAYPOST_CHECK(
            audit::record(sql, actor, clock.now(), "outbox.discarded", id, differences(row.delivery, {})));
        return row.delivery;
    });
}

Result<api::Retried> OutboxDesk::discardDead(const Account& actor, const api::RetryDead& request) const {
    // Mail may have dead rows from when it was set up.
    if (request.channel && *request.channel != outbox::mailChannel)
        WAYPOST_CHECK(channelNamed(*request.channel));
    const auto discardSome = [&](Sql& sql) -> Result<qint64> {
        WAYPOST_TRY(const qint64 rows, outbox::removeDead(sql, request.channel.value_or(QString())));
        if (rows > 0)
            WAYPOST_CHECK(audit::record(sql, actor, clock.now(), "outbox.discarded",
                                        request.channel.value_or(QString("all channels")),
                                        {{"state", {"dead", {}}}, {"rows", {{}, rows}}}));
        return rows;
    };
    for (api::Retried discarded;;) {
        WAYPOST_TRY(const qint64 rows, database.write(discardSome));
        discarded.count += rows;
        if (rows < outbox::batch) return discarded;
    }
}

Result<api::Confirmation> OutboxDesk::pause(const Account& actor, const QString& channel, bool paused) const {
    WAYPOST_CHECK(channelNamed(channel));
    auto confirmation = orders.set(actor, paused ? QString("channel.paused") : QString("channel.resumed"),
                                   {controls::Kind::ChannelPaused, channel}, paused);
    notifier.committed();
    return confirmation;
}

Result<api::Delivery> OutboxDesk::sendTest(const Account& actor, const QString& channel,
                                           const api::SendTest& request) const {
    WAYPOST_CHECK(requireWorking(channel));
    const auto snapshot = channels.current();
    const api::Webhook* webhook = snapshot->webhookOf(channel);
    if (webhook != nullptr && request.to)
        return fail(ErrorKind::Invalid, "invalid_field", "Only mail takes \"to\".", "to");
    if (webhook == nullptr && !request.to && actor.email.isEmpty())
        return fail(ErrorKind::Invalid, "missing_field",
                    "Your account has no mail address, so say in \"to\" where the test goes.", "to");
    const auto to = parseMailAddress(request.to.value_or(actor.email));
    if (webhook == nullptr && !to) return fail(ErrorKind::Invalid, to.error().code, to.error().detail, "to");

    const auto message =
        webhook != nullptr ? notifier.testWebhook(*webhook, clock.now()) : notifier.testMail(*to);
    auto queued = database.write([&](Sql& sql) -> Result<api::Delivery> {
        WAYPOST_TRY(const qint64 number, outbox::addNumbered(sql, message));
        WAYPOST_CHECK(audit::record(sql, actor, clock.now(), "channel.tested", channel,
                                    {{"recipient", {{}, message.recipient}}}));
        return outbox::find(sql, number).map([](const outbox::Listed& row) { return row.delivery; });
    });
    notifier.committed();
    return queued;
}

Result<api::Channel> OutboxDesk::channelNamed(const QString& name) const {
    for (const api::Channel& channel : channels.current()->all())
        if (channel.name == name) return channel;
    return fail(ErrorKind::NotFound, "channel_not_found",
                name == outbox::mailChannel ? QString("Mail is not set up. It needs mail.url and mail.from.")
                                            : "There is no channel \"" + name.left(100) + "\".");
}

Result<void> OutboxDesk::requireWorking(const QString& channel) const {
    WAYPOST_TRY(const api::Channel found, channelNamed(channel));
    if (found.enabled) return {};
    return fail(ErrorKind::Conflict, "webhook_disabled", "That webhook is disabled. Enable it first.");
}

} // namespace waypost
