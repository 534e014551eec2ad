#include "tests/ctl/Ctl.h"

#include <QTest>

using namespace waypost;
using namespace waypost::test;

class CtlOpsTest : public QObject {
    Q_OBJECT

private slots:
    void statusShowsHealthAndTraffic() {
        const TestServer server;
        const Ctl ctl(server);
        server.visit(server.shorten("https://example.org/"));
        server.visit("missing");
        QTRY_VERIFY(ctl({"status"}).out.contains("1 redirected, 1 not found, 0 gone"));
        const CtlRun run = ctl({"status", "--span", "1m", "--json"});
        QCOMPARE(run.status, 0);
        QCOMPARE(run.json()["state"], "ready");
        QCOMPARE(run.json()["span_ms"], 60'000);
    }

    void cacheShowsNoRateUntilThereIsOne() {
        const TestServer server;
        const Ctl ctl(server);
        QCOMPARE(ctl({"cache"}).lines().value(0).simplified(), "Hit rate -");
        server.visit("missing");
        server.visit("missing");
        QCOMPARE(ctl({"cache"}).lines().value(0).simplified(), "Hit rate 50.0%");
        QCOMPARE(ctl({"cache", "--json"}).json(), server.call("GET", "/ops/cache").json());
    }
};

QTEST_GUILESS_MAIN(CtlOpsTest)
#include "CtlOpsTest.moc"
