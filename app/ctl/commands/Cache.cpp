#include "app/ctl/Cells.h"
#include "app/ctl/CodeArgument.h"
#include "app/ctl/Confirmation.h"
#include "app/ctl/ReportOptions.h"
#include "app/ctl/Table.h"
#include "app/ctl/commands/Commands.h"

namespace waypost::ctl {
namespace {

void printTiers(Output& output, const api::CacheReport& report) {
    Table table({"TIER", "HITS", "MISSES", "HIT RATE", "P50", "P99"});
    const auto add = [&](const QString& name, const auto& tier) {
        table.add({name, countCell(tier.hits), countCell(tier.misses), percentCell(tier.hitRate),
                   latencyCell(tier.latency.p50Ms), latencyCell(tier.latency.p99Ms)});
    };
    add("local", report.local);
    if (report.redis) add("redis", *report.redis);
    if (report.replicas) add("replica", *report.replicas);
    table.add({"primary", countCell(report.primaryReads), textCell({}), textCell({}),
               latencyCell(report.primaryLatency.p50Ms), latencyCell(report.primaryLatency.p99Ms)});
    table.print(output);
}

void addRedis(Table& table, const api::RedisReport& redis) {
    table.add({"Redis", redis.address + ", " +
                            (redis.server ? "version " + redis.server->version : QString("not answering"))});
    if (const auto& server = redis.server) {
        table.add({"  Memory",
                   bytesCell(server->usedBytes) + (server->maxBytes ? " of " + bytesCell(*server->maxBytes)
                                                                    : QString(", with no limit"))});
        table.add({"  Evictions", countCell(server->evictedKeys) + " (" + server->evictionPolicy + u')'});
    }
    table.add({"  Outdated", countCell(redis.outdated)});
    table.add({"  Lock waits", countCell(redis.lockWaits)});
}

void printReport(Output& output, const api::CacheReport& report, const ReportOptions& /*options*/) {
    printTiers(output, report);

    const api::LocalCacheReport& local = report.local;
    Table table;
    table.add({"Nodes", scopeCell(report.scope)});
    table.add({"Entries", countCell(local.entries)});
    table.add({"Memory", bytesCell(local.bytes) + " of " + bytesCell(local.maxBytes)});
    table.add({"Evictions", countCell(local.evictions)});
    table.add({"Negative hits", countCell(local.negativeHits)});
    table.add({"Stale hits", countCell(local.staleHits)});
    table.add({"Coalesced", countCell(report.coalesced)});
    table.add({"Database reads", countCell(report.databaseReads)});
    if (report.redis) addRedis(table, *report.redis);
    if (std::ranges::none_of(report.breakers, &api::Breaker::open)) table.add({"Breakers", "none open"});
    for (const api::Breaker& breaker : report.breakers)
        if (breaker.open)
            table.add({"Breaker open", breaker.backend + " on " + breaker.node + ", since " +
                                           timeCell(breaker.since) + ": " + textCell(breaker.error)});
    table.printAsSection(output);
}

Result<void> cache(Session& session, const ReportOptions& options) {
    WAYPOST_CHECK(options.show(session, &Client::cacheReport, printReport));
    return {};
}

Result<void> trace(Session& session, const QString& typed) {
    WAYPOST_TRY(const QString code, codeIn(session, typed));
    WAYPOST_TRY(const api::Trace trace, session.call<api::Trace>(&Client::traceCode, code));
    session.output().result(trace, [&] {
        Table table({"TIER", "HOLDS", "VERSION", "TTL", "STAMP", "USABLE", "WHERE"});
        for (const api::TraceStep& step : trace.items)
            table.add({nameOf(step.tier), step.status ? nameOf(*step.status) + " link" : nameOf(step.holds),
                       countCell(step.version), durationCell(step.ttlMs), countCell(step.stamp),
                       yesOrNo(step.usable), withCause(step.name, step.error)});
        table.print(session.output());
    });
    return {};
}

Result<void> evict(Session& session, const QString& typed) {
    WAYPOST_TRY(const QString code, codeIn(session, typed));
    return order(session, "Evicted " + code, &Client::evictCode, code);
}

Result<void> flush(Session& session, const api::Flush& request) {
    const QString everywhere = request.keepRedis ? QString("the local caches") : QString("every cache");
    return order(session, "Flushed " + (request.node ? "the cache of " + *request.node : everywhere),
                 &Client::flushCache, request);
}

} // namespace

void addCache(const Syntax& parent) {
    auto [syntax, options] = parent.command("cache", "Show which tier answers, and how fast", cache);
    options.declare(syntax);

    auto [tracing, traced] = syntax.command("trace", "Show what each tier holds for a code", trace);
    tracing.argument("CODE", traced, codeHelp);

    auto [evicting, evicted] = syntax.command("evict", "Drop a code from every cache", evict);
    evicting.argument("CODE", evicted, codeHelp);

    auto [flushing, request] = syntax.command("flush", "Empty the caches", flush);
    flushing.flag("--keep-redis", request.keepRedis, "Empty only the nodes' own caches");
    flushing.option("--node", "ID", request.node, "Empty only this node's own cache");
}

} // namespace waypost::ctl
