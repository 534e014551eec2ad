#include "app/ctl/Cells.h"
#include "app/ctl/Confirmation.h"
#include "app/ctl/OutboxTables.h"
#include "app/ctl/PageOptions.h"
#include "app/ctl/commands/Commands.h"

namespace waypost::ctl {
namespace {

constexpr int rowsInReport = 10;
constexpr const char* channelHelp = "mail, or webhook-ID";
constexpr const char* rowHelp = "A row's ID";

Result<void> outbox(Session& session, const ReportOptions& options) {
    api::OutboxQuery query{.limit = rowsInReport};
    WAYPOST_TRY(query.report, options.query());
    WAYPOST_TRY(const auto report, session.call<api::OutboxReport>(&Client::outboxReport, query));
    Output& output = session.output();
    noteScope(output, report.scope);
    output.result(report, [&] { printOutbox(output, report, options); });
    if (report.error) output.complain("The outbox can't be read. " + *report.error);
    return {};
}

struct ListOptions {
    std::optional<QString> state;
    std::optional<QString> channel;
    PageOptions page;
};

Result<void> list(Session& session, const ListOptions& options) {
    api::OutboxQuery query{.state = fromName<api::DeliveryState>(options.state.value_or(QString())),
                           .channel = options.channel.value_or(QString())};
    WAYPOST_TRY(query.limit, options.page.pageSize());
    Time now;
    const auto fetch = [&](const QString& cursor) -> Result<api::Page<api::Delivery>> {
        query.cursor = cursor;
        WAYPOST_TRY(auto report, session.call<api::OutboxReport>(&Client::outboxReport, query));
        if (report.error) return fail(ErrorKind::Unavailable, "database_unavailable", *report.error);
        now = report.now;
        return api::Page<api::Delivery>{std::move(report.items), report.nextCursor};
    };
    const Listing<api::Delivery> listing{
        .headings = deliveryHeadings(),
        .row = [&](const api::Delivery& delivery) { return deliveryRow(delivery, now); },
        .whenEmpty =
            options.state || options.channel ? QString("No row matches.") : QString("The outbox is empty."),
        .fetch = fetch};
    return options.page.print(session.output(), listing);
}

Result<void> show(Session& session, const QString& id) {
    WAYPOST_TRY(const auto delivery, session.call<api::DeliveryDetail>(&Client::showDelivery, id));
    session.output().result(delivery, [&] { printDelivery(session.output(), delivery); });
    return {};
}

// One that fails is reported, and doesn't stop the rest.
Result<void> changeRows(Session& session, const QStringList& ids, decltype(&Client::retryDelivery) change,
                        const QString& done) {
    Output& output = session.output();
    for (const QString& id : ids) {
        const auto row = session.call<api::Delivery>(change, id);
        if (row)
            output.result(*row, [&] { output.line(done + row->id); });
        else if (row.error().kind == ErrorKind::NotFound || row.error().kind == ErrorKind::Conflict)
            output.failure(row.error(), id);
        else
            return fail(row.error());
    }
    return {};
}

Result<void> retry(Session& session, const QStringList& ids) {
    return changeRows(session, ids, &Client::retryDelivery, "Retrying ");
}

Result<void> discard(Session& session, const QStringList& ids) {
    return changeRows(session, ids, &Client::discardDelivery, "Discarded ");
}

template <class Method>
Result<void> changeDead(Session& session, const api::RetryDead& which, Method method, const QString& done) {
    WAYPOST_TRY(const auto changed, session.call<api::Retried>(method, which));
    session.output().result(changed,
                            [&] { session.output().line(done + counted(changed.count, "dead row")); });
    return {};
}

Result<void> retryDead(Session& session, const api::RetryDead& which) {
    return changeDead(session, which, &Client::retryDead, "Retrying ");
}

Result<void> discardDead(Session& session, const api::RetryDead& which) {
    return changeDead(session, which, &Client::discardDead, "Discarded ");
}

Result<void> pauseChannel(Session& session, const QString& channel) {
    return order(session, "Paused " + channel, &Client::pauseChannel, channel, true);
}

Result<void> resumeChannel(Session& session, const QString& channel) {
    return order(session, "Resumed " + channel, &Client::pauseChannel, channel, false);
}

struct TestOptions {
    QString channel;
    api::SendTest test;
};

Result<void> sendTest(Session& session, const TestOptions& options) {
    WAYPOST_TRY(const auto row,
                session.call<api::Delivery>(&Client::sendTest, options.channel, options.test));
    Output& output = session.output();
    output.result(row, [&] {
        output.line("Queued a test for " + row.recipient);
        output.note("See how it went: waypostctl outbox show " + row.id);
    });
    return {};
}

void addRowCommands(const Syntax& parent) {
    auto [listing, filter] = parent.command("list", "List rows, newest first", list);
    listing.choice("-s,--state", namesOf(api::DeliveryState{}), filter.state, "Only rows in this state");
    listing.option("--channel", "CHANNEL", filter.channel, "Only this channel's: mail, or webhook-ID");
    filter.page.declare(listing);

    auto [showing, id] = parent.command("show", "Show a row's payload, and every attempt", show);
    showing.argument("ID", id, rowHelp);

    auto [retrying, retried] = parent.command("retry", "Try rows again now", retry);
    retrying.arguments("ID", retried, rowHelp);

    auto [reviving, dead] = parent.command("retry-dead", "Try every dead row again", retryDead);
    reviving.filledOption("--channel", "CHANNEL", dead.channel, "Only this channel's: mail, or webhook-ID");

    auto [discarding, discarded] = parent.command("discard", "Remove rows without sending them", discard);
    discarding.arguments("ID", discarded, rowHelp);

    auto [clearing, cleared] = parent.command("discard-dead", "Remove every dead row", discardDead);
    clearing.filledOption("--channel", "CHANNEL", cleared.channel,
                          "Only this channel's: mail, or webhook-ID");
}

void addChannelCommands(const Syntax& parent) {
    auto [pausing, paused] = parent.command("pause", "Queue a channel's rows, and send none", pauseChannel);
    pausing.argument("CHANNEL", paused, channelHelp);

    auto [resuming, resumed] = parent.command("resume", "Send a channel's rows again", resumeChannel);
    resuming.argument("CHANNEL", resumed, channelHelp);

    auto [testing, options] = parent.command("test", "Send a test through a channel", sendTest);
    testing.argument("CHANNEL", options.channel, channelHelp);
    testing.option("--to", "ADDRESS", options.test.to, "Where a test mail goes [your account's address]");
}

} // namespace

void addOutbox(const Syntax& parent) {
    auto [syntax, options] = parent.command("outbox", "Show which mails and webhooks are waiting", outbox);
    options.declare(syntax);
    addRowCommands(syntax);
    addChannelCommands(syntax);
}

} // namespace waypost::ctl
