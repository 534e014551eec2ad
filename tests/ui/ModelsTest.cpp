#include "tests/support/Links.h"
#include "tests/support/TestServer.h"
#include "tests/ui/support/Console.h"
#include "ui/models/LinkTableModel.h"
#include "ui/models/OutboxText.h"
#include "ui/models/StatsText.h"
#include "ui/models/TopLinksModel.h"

#include <QAbstractItemModelTester>

using namespace waypost;
using namespace waypost::test;
using Links = ui::LinkTableModel;

namespace {

struct Table {
    TestServer server;
    Client client{QUrl(server.url()), QString::fromLatin1(Api::adminKey)};
    Links model{client};
    QAbstractItemModelTester tester{&model};

    // Pages to the end, and says whether there are that many rows.
    bool loads(int rows) {
        const auto atEnd = [this] {
            model.fetchMore({});
            return !model.isSearching() && !model.hasMore();
        };
        return QTest::qWaitFor(atEnd, 60'000) && model.rowCount() == rows;
    }

    bool refresh(int firstRow, int lastRow) {
        const auto done = std::make_shared<bool>();
        model.refresh(firstRow, lastRow, [done] { *done = true; });
        return QTest::qWaitFor([&] { return *done; }, 60'000);
    }

    [[nodiscard]] QString code(int row) const { return model.linkAt(row).shortCode; }
};

} // namespace

class ModelsTest : public QObject {
    Q_OBJECT

private slots:
    void linksArePagedInOrder() {
        Table table;
        addLinks(table.server, "l", 250);
        table.model.search({});
        QVERIFY(table.loads(250));
        for (int row = 0; row < 250; ++row) QCOMPARE(table.code(row), "l" + QString::number(249 - row));
    }

    void onlyTheLatestSearchIsShown() {
        Table table;
        addLinks(table.server, "pear", 3);
        addLinks(table.server, "plum", 2);
        table.model.search({.text = "pear"});
        table.model.search({.text = "plum"});
        QVERIFY(table.loads(2));
        QVERIFY(table.refresh(0, 5));
        QCOMPARE(table.model.rowCount(), 2);
        QCOMPARE(table.code(0), "plum1");
    }

    void aRefreshFarDownTouchesOnlyThatStretch() {
        Table table;
        addLinks(table.server, "l", 250);
        table.server.call("DELETE", "/urls/l27");
        table.model.search({.status = LinkStatus::Active});
        QVERIFY(table.loads(249));
        const QPersistentModelIndex held = table.model.index(table.model.rowOf("l25"), 0);

        table.server.call("POST", "/urls/l27/restore");
        for (const QByteArray code : {"l249", "l30", "l29"}) table.server.call("DELETE", "/urls/" + code);
        QVERIFY(table.refresh(215, 230));
        QCOMPARE(table.code(0), "l249");
        QCOMPARE((QStringList{table.code(218), table.code(219), table.code(220), table.code(221)}),
                 (QStringList{"l31", "l28", "l27", "l26"}));
        QCOMPARE(held.data().toString(), "/l25");
    }

    void aBurstOfNewLinksLeavesNoGap_data() {
        QTest::addColumn<int>("burst");
        QTest::addColumn<bool>("keepsRows");
        QTest::newRow("a few") << 3 << true;
        QTest::newRow("more than a refresh asks for") << 300 << true;
        QTest::newRow("more than the longest page") << 1100 << false;
    }

    void aBurstOfNewLinksLeavesNoGap() {
        QFETCH(int, burst);
        QFETCH(bool, keepsRows);
        Table table;
        addLinks(table.server, "old", 50);
        table.model.search({});
        QVERIFY(table.loads(50));
        const QPersistentModelIndex held = table.model.index(0, 0);

        addLinks(table.server, "new", burst);
        QVERIFY(table.refresh(0, 10));
        QVERIFY(table.loads(50 + burst));
        QCOMPARE(table.code(burst - 1), "new0");
        QCOMPARE(table.code(burst), "old49");
        QCOMPARE(held.isValid(), keepsRows);
    }

    void aLateAnswerDoesNotTakeBackAnEdit() {
        Table table;
        addLinks(table.server, "l", 1);
        table.model.search({});
        QVERIFY(table.loads(1));
        const api::Link before = table.model.linkAt(0);
        table.server.call("DELETE", "/urls/l0");
        QVERIFY(table.refresh(0, 0));
        table.model.update(before);
        QCOMPARE(table.model.linkAt(0).status, LinkStatus::Revoked);
    }

    void rowsStayWhenARefreshFails() {
        Table table;
        addLinks(table.server, "l", 2);
        table.model.search({});
        QVERIFY(table.loads(2));
        table.server.stop();
        QVERIFY(table.refresh(0, 1));
        QVERIFY(table.model.error());
        QCOMPARE(table.model.rowCount(), 2);
    }

    void aLinkThatOvertakesOthersMovesUpWithItsSelection() {
        Table table;
        QJsonArray items;
        for (int i = 0; i < 250; ++i) items << itemFor("l" + QString::number(i), {{"clicks", i < 5 ? 0 : 1}});
        QCOMPARE(importItems(table.server, items).status, 200);
        table.model.search({.status = LinkStatus::Active, .order = api::LinkOrder::Clicks});
        QVERIFY(table.loads(250));
        const QPersistentModelIndex held = table.model.index(table.model.rowOf("l2"), 0);
        QVERIFY(held.row() >= 245);

        for (int i = 0; i < 3; ++i) clickLink(table.server, "l2");
        for (int i = 0; i < 2; ++i) clickLink(table.server, "l100");
        QTRY_COMPARE(table.server.clicks("l100") + table.server.clicks("l2"), 6);
        clickLink(table.server, "l2");
        QTRY_COMPARE(table.server.clicks("l2"), 4);
        QVERIFY(table.refresh(0, 10));
        QCOMPARE((QStringList{table.code(0), table.code(1)}), (QStringList{"l2", "l100"}));
        QCOMPARE(held.row(), 0);
        QCOMPARE(table.model.rowCount(), 250);

        table.server.call("DELETE", "/urls/l100");
        QVERIFY(table.refresh(0, 10));
        QCOMPARE(table.model.rowOf("l100"), -1);
        QCOMPARE(table.model.rowCount(), 249);
    }

    void anothersProtectedLinkIsHiddenAndNotErased() {
        const TestServer server;
        server.shorten("https://example.org/secret", {{"password", "open sesame"}});
        const int viewer =
            server.call("POST", "/accounts", {{"name", "viewer"}, {"role", "viewer"}})["id"].toInt();
        Client client(
            QUrl(server.url()),
            server.call("POST", "/accounts/" + QByteArray::number(viewer) + "/keys")["key"].toString());
        Links model(client);
        model.search({});
        QTRY_COMPARE(model.rowCount(), 1);
        QCOMPARE(model.index(0, Links::DestinationColumn).data().toString(), "Hidden: the link is protected");
        QCOMPARE(model.index(0, Links::StatusColumn).data().toString(), "Active");
    }

    void barsReadAsTheViewersClockDidAndEndAtThePresent() {
        const api::Stats stats{.interval = api::Interval::Hour,
                               .series = {{"2031-10-26T02:00:00+02:00", 3},
                                          {"2031-10-26T02:00:00+01:00", 0},
                                          {"2031-10-26T03:00:00+01:00", 0}}};
        const auto bars =
            ui::StatsText::bars(stats, QDateTime::fromString("2031-10-26T01:30:00Z", Qt::ISODate));
        QCOMPARE(bars.at(0).name, "Sun 26 Oct 2031, 02:00");
        QCOMPARE(bars.at(1).tick, "02:00");
        QVERIFY(bars.at(0).value == 3 && bars.at(1).value == 0 && !bars.at(2).value);
    }

    void aWithheldPayloadIsNotShownAsAnEmptyOne() {
        QCOMPARE(ui::OutboxText::payload({}), "Only an admin may read this payload.");
    }

    void topLinksGrowAndShrink() {
        ui::TopLinksModel model;
        const QAbstractItemModelTester tester(&model);
        model.setLinks({{"a", {}, 5}});
        model.setLinks({{"b", {}, 9}, {"a", {}, 6}, {"c", {}, 1}});
        QCOMPARE(model.rowCount(), 3);
        QCOMPARE(model.index(0).data().toString(), "/b");
        model.setLinks({{"b@go.example.org", {}, 1}});
        QCOMPARE(model.index(0).data().toString(), "go.example.org/b");
        model.setLinks({});
        QCOMPARE(model.rowCount(), 0);
    }
};

QTEST_MAIN(ModelsTest)
#include "ModelsTest.moc"
