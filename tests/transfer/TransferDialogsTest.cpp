#include "tests/support/Answers.h"
#include "tests/support/Fixtures.h"
#include "tests/ui/support/Console.h"

#include <QComboBox>

using namespace waypost;
using namespace waypost::test;

class TransferDialogsTest : public QObject {
    Q_OBJECT

    [[nodiscard]] Console& desk() const { return *m_console; }
    [[nodiscard]] QString summary() const { return desk().text("importSummary"); }

    void offer(const QByteArray& content) const {
        writeFile(m_folder.filePath("links.csv"), content);
        desk().click("importLinksButton");
        desk().paste("path", m_folder.filePath("links.csv"));
    }

    std::unique_ptr<Console> m_console;
    QTemporaryDir m_folder;

private slots:
    void init() {
        m_console = std::make_unique<Console>();
        desk().open();
        QVERIFY(desk().becomesReady());
        desk().click("linksButton");
    }

    void cleanup() { m_console.reset(); }

    void previewsThenImports() {
        offer(readFile(sourcePath("tests/data/imports/spreadsheet.csv")));
        QTRY_COMPARE(summary(), "Preview of a spreadsheet file: 5 to import, 0 already here, 1 refused.");
        QCOMPARE(desk().get<QComboBox>("column2").currentText(), "Destination");
        QCOMPARE(desk().cells("refusals", 0), QStringList{"7"});
        QCOMPARE(desk().cells("refusals", 1), QStringList{"broken-row"});
        QCOMPARE(desk().visit("agenda").status, 404);

        desk().click("import");
        QTRY_COMPARE(summary(), "5 imported, 0 already here, 1 refused.");
        QCOMPARE(landing(desk().visit("agenda")), "302 https://example.org/agenda");
        desk().click("cancel");
        QTRY_COMPARE(desk().cells(0).size(), 5);
    }

    void choicesSettleWhatTheFileLeavesOpen() {
        offer("K\xFCrzel;Ziel;Date\nplan;https://example.org/plan;01/02/2024\n");
        QTRY_VERIFY(summary().startsWith("Line 1 is not UTF-8"));
        desk().paste("encoding", "windows-1252");
        QTRY_VERIFY(summary().startsWith("No column is known to hold the destinations"));
        desk().choose("column1", "Destination");
        desk().choose("column2", "Destination");
        QCOMPARE(desk().get<QComboBox>("column1").currentText(), "Leave out");
        desk().choose("column1", "Code");
        QTRY_VERIFY(summary().contains("the day or the month first"));
        QVERIFY(!desk().get("import").isEnabled());
        desk().choose("date_order", "Day first (31/01)");
        desk().paste("time_zone", "Europe/Berlin");
        QTRY_VERIFY(summary().contains("file: 1 to import"));

        desk().click("import");
        QTRY_VERIFY(summary().startsWith("1 imported"));
        QCOMPARE(valuesOf(desk().call("GET", "/urls/plan"), "long_url created_at"),
                 "https://example.org/plan 2024-01-31T23:00:00Z");
    }

    void stopsABigImportAndFinishesItLater() {
        QByteArray file;
        for (int i = 0; i < 20'000; ++i) file += "https://example.org/" + QByteArray::number(i) + '\n';
        offer(file);
        QTRY_VERIFY(desk().get("import").isEnabled());
        desk().click("import");
        QCOMPARE(desk().text("cancel"), "Stop");
        desk().click("cancel");
        QTRY_VERIFY(summary().startsWith("The import was stopped."));
        desk().click("import");
        QTRY_COMPARE(summary(), "20,000 imported, 0 already here, 0 refused.");
    }

    void exportsWhatTheSearchShowsOrEverything() {
        addLinks(desk(), "red", 2);
        addLinks(desk(), "blue", 3);
        desk().paste("search", "blue");
        QTRY_COMPARE(desk().cells(0).size(), 3);
        desk().click("exportLinksButton");
        desk().paste("path", m_folder.filePath("out.csv"));
        desk().choose("format", "JSON Lines");
        desk().click("export");
        const QString path = m_folder.filePath("out.jsonl");
        QTRY_COMPARE(desk().text("exportSummary"), "3 exported to " + path + u'.');
        QCOMPARE(readFile(path).count("\"short_code\":\"blue"), 3);

        desk().choose("scope", "All links");
        desk().click("export");
        desk().click("confirm");
        QTRY_COMPARE(readFile(path).count('\n'), 5);
    }
};

QTEST_MAIN(TransferDialogsTest)
#include "TransferDialogsTest.moc"
