#include "app/ctl/Cells.h"
#include "app/ctl/Table.h"
#include "app/ctl/commands/Commands.h"

namespace waypost::ctl {
namespace {

void printReport(Output& output, const api::CacheReport& report) {
    const api::LocalCacheReport& local = report.local;
    api::Figure hitRate;
    if (const qint64 lookups = local.hits + local.misses; lookups > 0)
        hitRate = static_cast<double>(local.hits) / static_cast<double>(lookups);

    Table table;
    table.add({"Hit rate", percentCell(hitRate)});
    table.add(
        {"Hits",
         QString("%1 (%2 negative, %3 stale)").arg(local.hits).arg(local.negativeHits).arg(local.staleHits)});
    table.add({"Misses", countCell(local.misses)});
    table.add({"Coalesced", countCell(report.coalesced)});
    table.add({"Database reads", countCell(report.databaseReads)});
    table.add({"Entries", countCell(local.entries)});
    table.add({"Memory", bytesCell(local.bytes) + " of " + bytesCell(local.maxBytes)});
    table.add({"Evictions", countCell(local.evictions)});
    table.print(output);
}

Result<void> cache(Session& session) {
    WAYPOST_TRY(const api::CacheReport report,
                session.call<api::CacheReport>(&Client::cacheReport, api::ReportQuery()));
    session.output().result(report, [&] { printReport(session.output(), report); });
    return {};
}

} // namespace

void addCache(const Syntax& parent) {
    parent.command("cache", "Show how the cache has done since the server started", cache);
}

} // namespace waypost::ctl
