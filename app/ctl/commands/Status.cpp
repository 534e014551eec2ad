#include "app/ctl/Cells.h"
#include "app/ctl/ReportOptions.h"
#include "app/ctl/Table.h"
#include "app/ctl/commands/Commands.h"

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
    if (overview.scope.nodes.size() > 1) table.add({"Figures of", scopeCell(overview.scope)});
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
    table.add({"  Latency", percentilesCell(overview.latency)});
    table.add({"  Cache hits", percentCell(overview.hitRate)});
    table.add({"  Clicks", countCell(overview.clicks)});
    table.add({"  New links", countCell(overview.linksCreated)});
    for (const api::TopLink& link : overview.topLinks)
        table.add({&link == &overview.topLinks.front() ? QString("  Top links") : QString(),
                   link.shortUrl + " (" + countCell(link.clicks) + u')'});
}

void printReport(Output& output, const api::Overview& overview, const ReportOptions& options) {
    Table table;
    addHealth(table, overview);
    table.add({"In the last " + options.spanText() + u':'});
    addSpan(table, overview);
    table.print(output);
}

Result<void> status(Session& session, const ReportOptions& options) {
    WAYPOST_TRY(const api::Overview overview, options.show(session, &Client::overview, printReport));
    for (const api::Backend& backend : overview.backends)
        if (!backend.healthy) session.output().complain("The server's " + backend.name + " is down.");
    return {};
}

} // namespace

void addStatus(const Syntax& parent) {
    auto [syntax, options] =
        parent.command("status", "Show whether the server is healthy, and how busy", status);
    options.declare(syntax);
}

} // namespace waypost::ctl
