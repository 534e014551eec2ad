#include "app/ctl/Cells.h"
#include "app/ctl/Table.h"
#include "app/ctl/commands/Commands.h"
#include "server/base/Units.h"

namespace waypost::ctl {
namespace {

void addHealth(Table& table, const api::Overview& overview) {
    table.add({"Server", overview.baseUrl + " (Waypost " + overview.version + u')'});
    table.add({"Node", overview.nodeId + ", " + nameOf(overview.state) + ", started " +
                           timeCell(overview.startedAt)});
    for (const api::Backend& backend : overview.backends) {
        const QString health = backend.healthy
                                   ? QString("healthy")
                                   : "down since " + timeCell(backend.since) + ": " + textCell(backend.error);
        table.add({"Back end", backend.name + " (" + backend.engine + "), " + health});
    }
    for (const api::Alert& alert : overview.alerts)
        table.add({"Alert", timeCell(alert.since) + u' ' + alert.detail});
    table.add({"Connections", countCell(overview.connections)});
    table.add({"Redirects now", figureCell(overview.rates.redirected, 1, " a second")});
}

void addSpan(Table& table, const api::Overview& overview) {
    const auto& [redirected, notFound, gone, unavailable, limited] = overview.totals;
    table.add({"  Answers", QString("%1 redirected, %2 not found, %3 gone, %4 unavailable, %5 limited")
                                .arg(redirected)
                                .arg(notFound)
                                .arg(gone)
                                .arg(unavailable)
                                .arg(limited)});
    const auto& [p50, p90, p99] = overview.latency;
    table.add({"  Latency",
               QString("p50 %1, p90 %2, p99 %3")
                   .arg(figureCell(p50, 3, " ms"), figureCell(p90, 3, " ms"), figureCell(p99, 3, " ms"))});
    table.add({"  Cache hits", percentCell(overview.hitRate)});
    table.add({"  Clicks", countCell(overview.clicks)});
    table.add({"  New links", countCell(overview.linksCreated)});
    for (const api::TopLink& link : overview.topLinks)
        table.add({&link == &overview.topLinks.front() ? QString("  Top links") : QString(),
                   link.shortUrl + " (" + countCell(link.clicks) + u')'});
}

Result<void> status(Session& session, const std::optional<QString>& typedSpan) {
    const QString spanText = typedSpan.value_or(QString("5m"));
    const auto span = parseDuration(spanText);
    if (!span) return wrongUsage("--span: " + span.error().detail);
    WAYPOST_TRY(const api::Overview overview,
                session.call<api::Overview>(&Client::overview, api::ReportQuery{*span}));

    Output& output = session.output();
    output.result(overview, [&] {
        Table table;
        addHealth(table, overview);
        table.add({"In the last " + spanText + u':'});
        addSpan(table, overview);
        table.print(output);
    });
    for (const api::Backend& backend : overview.backends)
        if (!backend.healthy) output.complain("The server's " + backend.name + " is down.");
    return {};
}

} // namespace

void addStatus(const Syntax& parent) {
    auto [syntax, span] =
        parent.command("status", "Show whether the server is healthy, and how busy", status);
    syntax.option("--span", "TIME", span, "How far back to look, up to 1h [5m]");
}

} // namespace waypost::ctl
