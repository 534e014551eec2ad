#include "ui/kit/Format.h"
#include "ui/kit/Graph.h"
#include "ui/kit/RowModel.h"

#include <QAbstractItemModelTester>
#include <QTest>

using namespace waypost;
using namespace waypost::ui;

namespace {

struct OneLine : Graph {
    explicit OneLine(const std::vector<api::Figure>& values)
        : Graph({.lines = {{"a", "Visits", Tone::Bad}}, .formatValue = Format::number}) {
        resize(400, 200);
        setSeries({.lines = {{"a", values}}});
    }

    bool hasInkAt(int x) {
        const QImage image = grab().toImage();
        for (int y = 0; y < image.height(); ++y)
            if (const QColor pixel = image.pixelColor(x, y); pixel.red() > pixel.blue() + 60) return true;
        return false;
    }
};

} // namespace

class KitTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { QLocale::setDefault(QLocale(QLocale::English, QLocale::UnitedStates)); }

    void aRowKeepsItsIndexAsOthersComeGoAndOvertakeIt() {
        RowModel model({{"Name"}});
        const QAbstractItemModelTester tester(&model);
        const auto show = [&](const QString& keys, const QString& mark) {
            QList<Row> rows;
            for (const QChar key : keys) rows << Row{key, {{key + mark}}};
            model.setRows(rows);
        };
        show("abcd", "1");
        const QPersistentModelIndex kept = model.index(1, 0);
        const QPersistentModelIndex gone = model.index(2, 0);
        show("xdaab", "2");
        QCOMPARE(model.rowCount(), 4);
        QCOMPARE(kept.row(), 3);
        QCOMPARE(kept.data().toString(), "b2");
        QVERIFY(!gone.isValid());
        show("", "");
        QCOMPARE(model.rowCount(), 0);
    }

    void sizesAndLagsReadWell() {
        QCOMPARE(Format::bytes(0), "0 B");
        QCOMPARE(Format::bytes(256 * 1024 * 1024), "256 MB");
        QCOMPARE(Format::bytes(std::nullopt), Format::unknown());
        QCOMPARE(Format::lag(0), "0 ms");
        QCOMPARE(Format::lag(900'000), "15 min");
        QCOMPARE(Format::lag(std::nullopt), Format::unknown());
        QCOMPARE(Format::exactSpan(std::chrono::seconds(90)), "90 s");
    }

    void axesAreRound_data() {
        QTest::addColumn<double>("highest");
        QTest::addColumn<double>("step");
        QTest::addColumn<double>("top");
        QTest::newRow("nothing") << 0.0 << 1.0 << 1.0;
        QTest::newRow("a whole share ends at 100%") << 1.0 << 0.25 << 1.0;
        QTest::newRow("a rounding error adds no step") << 0.1 + 0.2 << 0.1 << 0.3;
        QTest::newRow("just over a step") << 40'001.0 << 20'000.0 << 60'000.0;
        QTest::newRow("microseconds") << 0.017 << 0.005 << 0.02;
    }

    void axesAreRound() {
        QFETCH(double, highest);
        const Axis axis = Axis::covering(highest, 4);
        QTEST(axis.step, "step");
        QTEST(axis.top(), "top");
    }

    void figuresReadWell() {
        QCOMPARE(Format::number(48'210.4), "48,210");
        QCOMPARE(Format::number(0.2), "0.2");
        QCOMPARE(Format::number(0), "0");
        QCOMPARE(Format::compact(12'500), "12.5k");
        QCOMPARE(Format::latency(0.0421), u"42.1 µs");
        QCOMPARE(Format::latency(2500), "2.5 s");
        QCOMPARE(Format::percent(0.99999), "99.9%");
        QCOMPARE(Format::percent(1), "100%");
        for (const auto format : {Format::number, Format::compact, Format::latency, Format::percent})
            QCOMPARE(format(std::nullopt), Format::unknown());
    }

    void anUnmeasuredPointIsAGapAndZeroIsNot() {
        QVERIFY(OneLine({5, 5, 0, 5, 5}).hasInkAt(220));
        OneLine gap({5, 5, std::nullopt, 5, 5});
        QVERIFY(gap.hasInkAt(80));
        QVERIFY(!gap.hasInkAt(220));
    }

    void aGraphReadsOutByPointerAndKeyboard() {
        OneLine graph({1, std::nullopt, 3});
        graph.show();
        QVERIFY(QTest::qWaitForWindowExposed(&graph));
        QTest::mouseMove(graph.windowHandle(), {390, 100});
        QTRY_VERIFY(graph.accessibleDescription().endsWith("Visits: 3"));
        QTest::keyClick(&graph, Qt::Key_Left);
        QVERIFY(graph.accessibleDescription().endsWith("Visits: " + Format::unknown()));
        QTest::keyClick(&graph, Qt::Key_Home);
        QVERIFY(graph.accessibleDescription().endsWith("Visits: 1"));
    }
};

QTEST_MAIN(KitTest)
#include "KitTest.moc"
