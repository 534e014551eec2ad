#include "tests/support/Answers.h"
#include "tests/support/Fixtures.h"
#include "tests/support/TestServer.h"

#include <QTest>

using namespace waypost::test;

namespace {

// Four clicks on two links, a 410, and two visits to one unknown code.
void makeTraffic(const Api& server) {
    for (const QString& alias : QStringList{"hot", "mild", "gone"})
        server.shorten("https://example.org/", {{"custom_alias", alias}});
    server.call("DELETE", "/urls/gone");
    for (const char* code : {"hot", "hot", "hot", "mild", "gone", "unknown", "unknown"}) server.visit(code);
}

} // namespace

class OpsTest : public QObject {
    Q_OBJECT

private slots:
    void fixedAddressesNeedNoKeyAndAreNoVisits() {
        const TestServer server;
        for (const char* path : {"healthz", "readyz", "robots.txt", "favicon.ico"}) {
            const Reply reply = server.visit(path);
            QVERIFY2(reply.status == 200 && !reply.body.isEmpty(), path);
        }
        QCOMPARE(metricValue(server, R"(waypost_redirects_total{status="404"})"), 0);
        QCOMPARE(valuesOf(server.call("GET", "/ops/cache"), "local.hits local.misses"), "0 0");
    }

    void aVisitCannotShadowARoute() {
        const TestServer server;
        QCOMPARE(server.visit("HEALTHZ").status, 404);
        QCOMPARE(server.visit("healthz").status, 200);
    }

    void whatWasNotMeasuredIsNull() {
        const TestServer server({"node.id=first"});
        const Reply overview = server.call("GET", "/ops/overview");
        QCOMPARE(valuesOf(overview, "latency.p50_ms hit_rate series.lines.redirected.0"), "null null null");
        QCOMPARE(valuesOf(overview, "node_id state span_ms alerts top_links"), "first ready 300000 [] []");
        QCOMPARE(valuesOf(overview, "backends.0.name backends.0.healthy"), "database true");
    }

    void theOverviewAddsUpTheTraffic() {
        const TestServer server;
        makeTraffic(server);
        const auto overview = [&] { return server.call("GET", "/ops/overview"); };
        QTRY_COMPARE_WITH_TIMEOUT(
            valuesOf(overview(), "totals clicks links_created"),
            R"({"gone":1,"limited":0,"not_found":2,"redirected":4,"unavailable":0} 4 3)", 30'000);
        const QJsonValue report = overview().json();
        QCOMPARE(
            valuesOf(report, "top_links.0.short_code top_links.0.clicks top_links.1.short_code top_links.2"),
            "hot 3 mild missing");
        QVERIFY(report["hit_rate"].toDouble() > 0.5 && report["hit_rate"].toDouble() < 1);
        QVERIFY(report["latency"]["p50_ms"].toDouble() > 0);
        QVERIFY(report["latency"]["p50_ms"].toDouble() <= report["latency"]["p99_ms"].toDouble());

        QCOMPARE(valuesOf(report, "series.step_ms"), "1000");
        double graphed = 0;
        for (const auto& point : report["series"]["lines"]["redirected"].toArray())
            graphed += point.toDouble();
        QCOMPARE(graphed, 4);
    }

    void theCacheReportSaysWhoAnswered() {
        TestServer server({"cache.memory=2MB"});
        const auto report = [&](const QString& fields) {
            return valuesOf(server.call("GET", "/ops/cache"), fields);
        };
        QCOMPARE(report("local.max_bytes redis"), "2097152 null");
        server.visit(server.shorten("https://example.org/"));
        QCOMPARE(report("local.hits local.misses database_reads local.entries"), "1 0 0 1");

        // In one packet, since a 404 is cached only for seconds.
        HttpConnection connection(server.port());
        connection.send(requestBytes("GET", "/unknown").repeated(2));
        QCOMPARE(connection.receive().status, 404);
        QCOMPARE(connection.receive().status, 404);
        QCOMPARE(report("local.hits local.negative_hits local.misses database_reads"), "2 1 1 1");

        server.clock().advance(std::chrono::minutes(1));
        server.visit("unknown");
        QCOMPARE(report("local.negative_hits database_reads"), "1 2");
    }

    void prometheusAcceptsTheMetrics() {
        const TestServer server;
        makeTraffic(server);
        const Reply page = server.visit("metrics", bearer(QString::fromLatin1(Api::adminKey)));
        const ToolRun check = runTool("promtool", {"check", "metrics"}, page.body);
        QVERIFY2(check.exitCode == 0, check.output.constData());
        QCOMPARE(metricValue(server, R"(waypost_redirects_total{status="3xx"})"), 4);
        QCOMPARE(metricValue(server, R"(waypost_redirects_total{status="404"})"), 2);
        QCOMPARE(metricValue(server, R"(waypost_redirects_total{status="410"})"), 1);
        QCOMPARE(metricValue(server, "waypost_links_created_total"), 3);
        QTRY_COMPARE(metricValue(server, "waypost_redirect_duration_seconds_count"), 7);
    }
};

QTEST_GUILESS_MAIN(OpsTest)
#include "OpsTest.moc"
