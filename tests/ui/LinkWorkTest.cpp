#include "tests/support/Links.h"
#include "tests/ui/support/Browser.h"
#include "tests/ui/support/Console.h"
#include "ui/kit/BarList.h"
#include "ui/models/LinkTableModel.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QProcess>

using namespace waypost;
using namespace waypost::test;
using Links = ui::LinkTableModel;

// The Links panel beyond a plain link: options, tags, QR codes, analytics, domains and blocked hosts.
class LinkWorkTest : public QObject {
    Q_OBJECT

    [[nodiscard]] Console& desk() const { return *m_console; }
    [[nodiscard]] QStringList codes() const { return desk().cells(Links::CodeColumn); }
    [[nodiscard]] QStringList statuses() const { return desk().cells(Links::StatusColumn); }
    [[nodiscard]] Reply stored(const QByteArray& code) const { return desk().call("GET", "/urls/" + code); }
    [[nodiscard]] QString tagsOf(const QByteArray& code) const {
        return stored(code)["tags"].toVariant().toStringList().join(u',');
    }

    void add(const QString& alias, QJsonObject options = {}, const QString& host = "example.org") const {
        options.insert("custom_alias", alias);
        desk().shorten("https://" + host + u'/' + alias, options);
    }

    [[nodiscard]] QStringList history() const {
        QStringList texts;
        for (const QLabel* label : desk().get("history").findChildren<QLabel*>()) texts << label->text();
        return texts;
    }

    // Like "Chrome 2, Firefox 1".
    [[nodiscard]] QString ranking(const QString& name) const {
        const QAbstractItemModel& model = *desk().get<QListView>(name).model();
        QStringList rows;
        for (int row = 0; row < model.rowCount(); ++row)
            rows << model.index(row, 0).data().toString() + u' ' +
                        model.index(row, 0).data(ui::BarList::countRole).toString();
        return rows.join(", ");
    }

    // What the graph reads out for its last bar.
    [[nodiscard]] QString lastBar() const {
        QTest::keyClick(&desk().get("clickGraph"), Qt::Key_End);
        return desk().get("clickGraph").accessibleDescription();
    }

    static QString scanned(const QImage& picture) {
        const QTemporaryDir folder;
        if (!picture.save(folder.filePath("qr.png"))) return {};
        QProcess zbar;
        zbar.start("zbarimg", {"--quiet", "--raw", "--nodbus", folder.filePath("qr.png")});
        zbar.waitForFinished();
        return QString::fromUtf8(zbar.readAllStandardOutput()).trimmed();
    }

    std::unique_ptr<Console> m_console;

public:
    // Far from UTC, and not by whole hours.
    static void initMain() { qputenv("TZ", "Asia/Kathmandu"); }

private slots:
    void init() {
        m_console = std::make_unique<Console>();
        desk().open({"trusted_proxies=127.0.0.1/32"});
        QVERIFY(desk().becomesReady());
    }

    void cleanup() { m_console.reset(); }

    void enterOnOptionsOpensThem() {
        desk().paste("long_url", "example.org/a");
        desk().get("moreOptions").setFocus();
        desk().press(Qt::Key_Return);
        QVERIFY(desk().shown("password"));
    }

    void createsWithEveryOptionAndForgetsThem() {
        QVERIFY(!desk().shown("password") && !desk().shown("domain") && !desk().shown("tagFilter"));
        desk().paste("long_url", "example.org/a?b=%7e#top");
        desk().paste("custom_alias", "plan");
        desk().click("moreOptions");
        desk().paste("title", "The plan");
        desk().paste("tags", " board, Q3 ,");
        desk().paste("password", "sesame");
        desk().paste("max_clicks", "2");
        desk().paste("utm_source", "news letter");
        desk().paste("utm_campaign", "q3");
        desk().click("forward_query");
        const QString url = "https://example.org/a?b=%7e&utm_source=news%20letter&utm_campaign=q3";
        QCOMPARE(desk().text("campaignUrl"), "Leads to " + url + "#top");
        desk().click("moreOptions");
        QCOMPARE(desk().text("moreOptions"), " Options (7)");
        desk().click("shorten");

        QTRY_COMPARE(desk().text("detailsTitle"), "The plan");
        QCOMPARE(desk().text("detailsTags"), "board, Q3");
        QCOMPARE(desk().text("detailsProtection"), "Password and click limit");
        QCOMPARE(desk().text("detailsQuery"), "Forwarded");
        QCOMPARE(desk().text("moreOptions"), " Options");
        QCOMPARE(submit(desk(), "plan", "password=wrong").location(), "");
        QCOMPARE(submit(desk(), "plan?x=1", "password=sesame").location(), url.toUtf8() + "&x=1#top");
        QTRY_COMPARE(desk().cells(Links::ClicksColumn), QStringList{"1 of 2"});
        QTRY_VERIFY(history().contains("Password: yes"));
        QVERIFY(history().contains("Tags: board, Q3"));
    }

    void unfoldsTheOptionThatIsAtFault_data() {
        QTest::addColumn<QString>("field");
        QTest::addColumn<QString>("text");
        QTest::newRow("a limit in words") << "max_clicks" << "ten";
        QTest::newRow("a limit of none") << "max_clicks" << "0";
        QTest::newRow("a tag that is too long") << "tags" << QString(101, u'x');
        QTest::newRow("a password that is too long") << "password" << QString(257, u'x');
    }

    void unfoldsTheOptionThatIsAtFault() {
        QFETCH(QString, field);
        QFETCH(QString, text);
        desk().paste("long_url", "example.org");
        desk().click("moreOptions");
        desk().paste(field, text);
        desk().click("moreOptions");
        desk().click("shorten");
        QTRY_VERIFY(!desk().text(field + "_error").isEmpty());
        QVERIFY(desk().get(field).hasFocus());
        QVERIFY(desk().call("GET", "/urls")["items"].toArray().isEmpty());
    }

    void keepsChangesAndRemovesAPassword() {
        add("plan", {{"password", "old"}, {"max_clicks", 50}});
        QTRY_COMPARE(codes().size(), 1);
        desk().clickRow(0);
        desk().click("editButton");
        desk().paste("tags", "board");
        desk().paste("utm_medium", "print");
        desk().click("save");
        QTRY_COMPARE(desk().text("detailsTags"), "board");
        QCOMPARE(submit(desk(), "plan", "password=old").location(),
                 "https://example.org/plan?utm_medium=print");

        desk().click("editButton");
        desk().paste("password", "new");
        desk().click("save");
        QTRY_VERIFY(history().contains("Password: changed"));
        QVERIFY(!submit(desk(), "plan", "password=new").location().isEmpty());

        desk().click("editButton");
        desk().click("removePassword");
        desk().get("max_clicks").setProperty("text", QString());
        desk().click("save");
        QTRY_COMPARE(desk().visit("plan").status, 302);
        QTRY_VERIFY(!desk().shown("detailsProtection"));
        QTRY_VERIFY(history().contains(u"Click limit: 50 → none"));
    }

    void tagsManyFiltersByTagAndUntags() {
        addLinks(desk(), "l", 3);
        QTRY_COMPARE(codes().size(), 3);
        desk().clickRow(0);
        desk().clickRow(1, Qt::ShiftModifier);
        desk().click("tagButton");
        desk().click("addTags");
        QCOMPARE(desk().text("tags_error"), "Name a tag.");
        desk().paste("tags", "spring, <b>sale</b>");
        desk().press(Qt::Key_Return);
        QTRY_VERIFY(desk().text("toast").startsWith("Tagged 2 links. Confirmed on 1 of 1 node"));
        QCOMPARE(tagsOf("l1"), "spring,<b>sale</b>");

        desk().choose("tagFilter", "spring");
        QTRY_COMPARE(codes(), (QStringList{"/l2", "/l1"}));
        desk().clickRow(0);
        desk().press(Qt::Key_G, Qt::ControlModifier);
        desk().paste("tags", "Spring");
        desk().click("removeTags");
        QTRY_COMPARE(codes(), QStringList{"/l1"});
        QCOMPARE(tagsOf("l2"), "<b>sale</b>");
    }

    void revokesAndRestoresMoreThanOneRequestHolds() {
        addLinks(desk(), "l", 1050);
        QTRY_VERIFY((desk().table().scrollToBottom(), codes().size() == 1050));
        desk().table().selectAll();
        desk().click("revokeButton");
        QTRY_VERIFY(desk().text("toast").remove(u',').startsWith("Revoked 1050 links."));
        QCOMPARE(statuses().count("Revoked"), 1050);
        QCOMPARE(desk().visit("l0").status, 410);
        desk().click("toastOffer");
        QTRY_COMPARE(statuses().count("Active"), 1050);
        QCOMPARE(desk().visit("l0").status, 302);
    }

    void sortsByClicksAndFollowsThem() {
        addLinks(desk(), "l", 3);
        clickLink(desk(), "l1");
        QTRY_COMPARE(desk().cells(Links::ClicksColumn), (QStringList{"0", "1", "0"}));
        const QHeaderView& header = *desk().table().horizontalHeader();
        const QPoint onClicks(header.sectionViewportPosition(Links::ClicksColumn) + 30, header.height() / 2);
        QTest::mouseClick(header.viewport(), Qt::LeftButton, {}, onClicks);
        QVERIFY(!desk().table().selectionModel()->hasSelection());
        QTRY_COMPARE(codes(), (QStringList{"/l1", "/l2", "/l0"}));

        desk().clickRow(2);
        for (int i = 0; i < 2; ++i) clickLink(desk(), "l0");
        QTRY_COMPARE(codes(), (QStringList{"/l0", "/l1", "/l2"}));
        QCOMPARE(desk().text("detailsCode"), "/l0");
        desk().trigger("sortByClicks");
        QTRY_COMPARE(codes(), (QStringList{"/l2", "/l1", "/l0"}));
    }

    void showsCopiesAndSavesAQrCode() {
        add("poster");
        QTRY_COMPARE(codes().size(), 1);
        desk().clickRow(0);
        desk().click("qrButton");
        const QString url = desk().url() + "/poster";
        QTRY_COMPARE(scanned(desk().get("qrCode").grab().toImage()), url);
        desk().click("copyQr");
        QTRY_COMPARE(scanned(QGuiApplication::clipboard()->image()), url);

        desk().click("savePng");
        QCOMPARE(desk().get("fileNameEdit").property("text").toString(), "poster.png");
        QCOMPARE(scanned(QImage::fromData(desk().saveAs("code.png"), "PNG")), url);
        desk().click("saveSvg");
        QVERIFY(desk().saveAs("code.svg").contains("<svg"));
        QVERIFY(desk().text("qrOutcome").endsWith("code.svg"));
    }

    void countsClicksOfEverythingATagOrALink() {
        add("other");
        add("sale", {{"tags", QJsonArray{"spring"}}});
        desk().click("view1");
        QTRY_COMPARE(desk().text("statsClicks"), "0");
        QCOMPARE(desk().text("referrersNote"), "No clicks");

        const Headers fromNews{{"User-Agent", Browser::userAgent},
                               {"Referer", "https://news.example/a"},
                               {"CF-IPCountry", "DE"}};
        for (int i = 0; i < 2; ++i) desk().visit("sale", fromNews);
        clickLink(desk(), "other");
        desk().visit("sale", {{"User-Agent", "Googlebot/2.1 (+http://www.google.com/bot.html)"}});
        QTRY_COMPARE(desk().text("bots"), "1");
        QTRY_COMPARE(desk().text("statsClicks"), "3");
        QCOMPARE(ranking("referrers"), "news.example 2, No referrer 1");
        QCOMPARE(ranking("browsers") + ranking("systems") + ranking("devices"), "Chrome 3Linux 3Desktop 3");
        QCOMPARE(ranking("countries"), "Germany 2, Unknown 1");
        QCOMPARE(desk().text("statsZone"), "Times in Asia/Kathmandu");
        QVERIFY(lastBar().startsWith(QDate::currentDate().toString("ddd d MMM yyyy") + "\nClicks: "));

        desk().choose("subject", "Tag: spring");
        QTRY_COMPARE(desk().text("statsClicks"), "2");
        desk().click("days1");
        desk().click("interval0");
        QTRY_VERIFY(lastBar().contains(", 23:00\n"));
        desk().click("exportStats");
        const QByteArray csv = desk().saveAs("spring.csv");
        QVERIFY2(csv.contains("news.example,2\r\n") && csv.contains(":00:00+05:45,"), csv.constData());

        desk().click("view0");
        QTRY_COMPARE(codes().size(), 2);
        desk().clickRow(1);
        desk().click("linkAnalyticsButton");
        QTRY_COMPARE(desk().text("statsClicks"), "1");
        QCOMPARE(desk().get<QComboBox>("subject").currentText(), "/other");
        QCOMPARE(desk().text("countriesNote"), "Only a trusted proxy can name a visitor's country.");
        desk().trigger("revoke"); // the selection is out of sight
        desk().press(Qt::Key_N, Qt::ControlModifier);
        QVERIFY(desk().get("long_url").hasFocus());
        QCOMPARE(desk().visit("other").status, 302);
    }

    void importsAFileAndExportsWhatIsListed() {
        const QTemporaryDir folder;
        QFile file(folder.filePath("links.csv"));
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write(
            "short_code,long_url,tags\nkept,https://example.org/a,old\nplain,https://example.org/b,\n");
        file.close();
        desk().click("importLinksButton");
        desk().paste("path", file.fileName());
        QTRY_VERIFY(desk().get("import").isEnabled());
        desk().click("import");
        QTRY_COMPARE(codes().size(), 2);
        QTRY_COMPARE(desk().text("cancel"), "Close");
        desk().click("cancel");

        desk().choose("tagFilter", "old");
        QTRY_COMPARE(codes(), QStringList{"/kept"});
        desk().clickRow(0);
        QTRY_VERIFY(history().contains("Imported by admin"));
        desk().click("exportLinksButton");
        file.setFileName(folder.filePath("old.csv"));
        desk().paste("path", file.fileName());
        desk().click("export");
        QTRY_VERIFY(file.isOpen() || file.open(QIODevice::ReadOnly));
        const QByteArray exported = file.readAll();
        QVERIFY(exported.contains("/kept") && !exported.contains("/plain"));
    }

    void addsEditsAndRemovesADomain() {
        const Headers there{{"Host", "go.example.org"}};
        desk().trigger("shortDomains");
        desk().click("addDomainButton");
        desk().paste("host", "10.0.0.1");
        desk().press(Qt::Key_Return);
        QTRY_VERIFY(!desk().text("host_error").isEmpty());
        desk().paste("host", "go.example.org");
        desk().paste("root_url", "example.org/home");
        desk().press(Qt::Key_Return);
        QTRY_COMPARE(desk().cells("domains", 0).value(1), "go.example.org");
        QCOMPARE(desk().visit("", there).location(), "https://example.org/home");

        desk().clickRow("domains", 1);
        desk().click("editDomainButton");
        desk().paste("not_found_url", "example.org/lost");
        desk().click("save");
        QTRY_COMPARE(desk().cells("domains", 2).value(1), "https://example.org/lost");
        QCOMPARE(desk().visit("nothing", there).location(), "https://example.org/lost");
        desk().click("removeDomainButton");
        QTRY_COMPARE(desk().cells("domains", 0).size(), 1);
        desk().clickRow("domains", 0);
        QVERIFY(!desk().get("removeDomainButton").isEnabled());

        desk().click("cancel");
        desk().click("auditButton");
        QTRY_COMPARE(desk().cells("trail", 0).mid(0, 3),
                     (QStringList{"Domain removed", "Domain edited", "Domain added"}));
    }

    void tellsOneCodeOnTwoDomainsApart() {
        QCOMPARE(desk().call("POST", "/domains", {{"host", "go.example.org"}}).status, 201);
        add("sale");
        desk().choose("domain", "go.example.org");
        desk().paste("long_url", "example.net/elsewhere");
        desk().paste("custom_alias", "sale");
        desk().press(Qt::Key_Return);
        QTRY_COMPARE(desk().text("detailsCode"), "go.example.org/sale");
        QCOMPARE(codes(), (QStringList{"go.example.org/sale", "/sale"}));
        const QString shortUrl = QGuiApplication::clipboard()->text();

        desk().click("editButton");
        desk().paste("title", "Theirs");
        desk().click("save");
        QTRY_VERIFY(history().contains(u"Title: none → Theirs"));
        desk().click("revokeButton");
        QTRY_COMPARE(statuses(), (QStringList{"Revoked", "Active"}));
        QCOMPARE(desk().visit("sale", {{"Host", "go.example.org"}}).status, 410);
        QCOMPARE(desk().visit("sale").status, 302);

        desk().trigger("traceLink");
        QTRY_COMPARE(desk().cells("trace", 1).value(1), "Revoked, v3");
        desk().paste("traceCode", desk().url() + "/sale");
        desk().click("traceButton");
        QTRY_COMPARE(desk().cells("trace", 1).value(1), "Active, v1");
        desk().paste("traceCode", shortUrl);
        desk().click("traceButton");
        QTRY_VERIFY(desk().text("traceNote").startsWith("go.example.org/sale at "));
    }

    void blocksAHostAndRevokesItsLinksOnlyIfAsked() {
        add("a", {}, "bad.example");
        add("b", {}, "www.bad.example");
        add("c", {}, "notbad.example");
        desk().trigger("blockHosts");
        desk().paste("host", "not a host");
        desk().press(Qt::Key_Return);
        QTRY_VERIFY(!desk().text("host_error").isEmpty());
        desk().paste("host", "https://Bad.example/page");
        desk().press(Qt::Key_Return);
        QTRY_VERIFY(desk().shown("hostLinkTable"));
        QCOMPARE(desk().cells("hostLinkTable", 0), (QStringList{"/b", "/a"}));
        desk().click("cancel");
        QCOMPARE(desk().visit("a").status, 302);

        QTRY_COMPARE(desk().cells("blockedHosts", 0), QStringList{"bad.example"});
        desk().clickRow("blockedHosts", 0);
        desk().click("hostLinksButton");
        desk().click("confirm");
        QTRY_VERIFY(desk().text("hostsOutcome").startsWith("Revoked 2 links."));
        QTRY_COMPARE(statuses(), (QStringList{"Active", "Revoked", "Revoked"}));
        desk().click("hostLinksButton");
        QTRY_COMPARE(desk().text("hostsOutcome"), "bad.example is blocked, and no link leads there.");

        desk().click("unblockHostButton");
        QTRY_COMPARE(desk().text("blockedHostsEmptyHeadline"), "No host is blocked");
        QCOMPARE(desk().call("POST", "/urls", {{"long_url", "https://bad.example/"}}).status, 201);
    }
};

QTEST_MAIN(LinkWorkTest)
#include "LinkWorkTest.moc"
