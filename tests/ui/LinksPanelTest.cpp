#include "tests/ui/support/Console.h"
#include "ui/models/LinkTableModel.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDateTimeEdit>
#include <QDesktopServices>
#include <QLabel>
#include <QScrollBar>
#include <QTextDocumentFragment>

using namespace waypost;
using namespace waypost::test;
using Links = ui::LinkTableModel;

class LinksPanelTest : public QObject {
    Q_OBJECT

    // Makes /l0 to /l<count - 1>, and waits until the table starts with the newest.
    bool shows(int count) {
        addLinks(*m_console, "l", count);
        return QTest::qWaitFor([&] { return codes().value(0) == "/l" + QString::number(count - 1); },
                               patienceMs);
    }

    [[nodiscard]] QStringList codes() const { return m_console->cells(Links::CodeColumn); }
    [[nodiscard]] QStringList statuses() const { return m_console->cells(Links::StatusColumn); }
    [[nodiscard]] Reply stored(const QByteArray& code) const {
        return m_console->call("GET", "/urls/" + code);
    }

    [[nodiscard]] QString historyText() const {
        QStringList texts;
        for (const QLabel* label : m_console->get("history").findChildren<QLabel*>()) texts << label->text();
        return texts.join(u'\n');
    }

    void chooseExpiry(const QString& choice) const {
        m_console->get<QComboBox>("expiryChoice").setCurrentText(choice);
    }

    std::unique_ptr<Console> m_console;
    QUrl m_opened;

public slots:
    void noteOpened(const QUrl& url) { m_opened = url; }

private slots:
    void init() {
        m_console = std::make_unique<Console>();
        m_console->open();
        QVERIFY(m_console->becomesReady());
    }

    void cleanup() { m_console.reset(); }

    void createsWithAnAliasAnExpiryAndAMissingScheme() {
        m_console->paste("long_url", " example.org/sale ");
        chooseExpiry("In a day");
        m_console->paste("custom_alias", "spring");
        m_console->press(Qt::Key_Return);

        QTRY_COMPARE(QGuiApplication::clipboard()->text(), m_console->url() + "/spring");
        QCOMPARE(m_console->visit("spring").location(), "https://example.org/sale");
        const auto expiry = QDateTime::fromString(stored("spring")["expires_at"].toString(), Qt::ISODate);
        QVERIFY(std::abs(QDateTime::currentDateTimeUtc().addDays(1).secsTo(expiry)) < 60);
        QTRY_COMPARE(m_console->text("detailsCode"), "/spring");
        QCOMPARE(m_console->text("long_url") + m_console->text("custom_alias"), "");
        QCOMPARE(QApplication::focusWidget(), m_console->shown("long_url"));
    }

    void makesALinkStrictAndOrdinaryAgain() {
        m_console->paste("long_url", "example.org");
        m_console->paste("custom_alias", "bank");
        m_console->click("moreOptions");
        m_console->click("strict");
        m_console->click("shorten");
        QTRY_COMPARE(m_console->text("detailsRedirect"), "302, temporary, strict");
        QVERIFY(stored("bank")["strict"].toBool());

        m_console->click("editButton");
        QTest::keyClick(&m_console->get("strict"), Qt::Key_Space);
        m_console->click("save");
        QTRY_VERIFY(historyText().contains(u"Strict: yes → no"));
        QVERIFY(!stored("bank")["strict"].toBool());
    }

    void putsAnErrorBesideItsField_data() {
        QTest::addColumn<QString>("url");
        QTest::addColumn<QString>("alias");
        QTest::addColumn<QString>("field");
        QTest::newRow("no destination") << " " << "a" << "long_url";
        QTest::newRow("not a web address") << "mailto:a@example.org" << "a" << "long_url";
        QTest::newRow("a malformed alias") << "example.org" << "two words" << "custom_alias";
        QTest::newRow("an alias that is taken") << "example.org" << "L0" << "custom_alias";
        QTest::newRow("an expiry in the past") << "example.org" << "a" << "expiry_date";
    }

    void putsAnErrorBesideItsField() {
        QFETCH(QString, url);
        QFETCH(QString, alias);
        QFETCH(QString, field);
        QVERIFY(shows(1));
        m_console->paste("long_url", url);
        m_console->paste("custom_alias", alias);
        if (field == "expiry_date") {
            chooseExpiry("On a date");
            m_console->get<QDateTimeEdit>("expiryMoment").setDate(QDate(2020, 1, 1));
        }
        m_console->click("shorten");

        QTRY_VERIFY(!m_console->text(field + "_error").isEmpty());
        for (const QString& other : QStringList{"long_url", "custom_alias", "expiry_date"})
            QCOMPARE(m_console->shown(other + "_error") != nullptr, other == field);
        QVERIFY(m_console->get(field).hasFocus());
        QCOMPARE(m_console->text("long_url"), url);
    }

    void searchesAsYouTypeAndFiltersByStatus() {
        QVERIFY(shows(12));
        QCOMPARE(m_console->call("DELETE", "/urls/l10").status, 200);
        m_console->press(Qt::Key_F, Qt::ControlModifier);
        QTest::keyClicks(QApplication::focusWidget(), "l1");
        QTRY_COMPARE(codes(), (QStringList{"/l11", "/l10", "/l1"}));
        m_console->choose("filter", "Revoked");
        QTRY_COMPARE(codes(), QStringList{"/l10"});
        m_console->choose("filter", "Expired");
        QTRY_COMPARE(m_console->text("noLinksHeadline"), "No links match");
        m_console->click("noLinksAction");
        QTRY_COMPARE(codes().size(), 12);
    }

    void pagesAsYouScroll() {
        addLinks(*m_console, "l", 350);
        m_console->choose("filter", "Active");
        QTRY_COMPARE(m_console->text("count"), "100+ links");
        QTRY_VERIFY((m_console->table().scrollToBottom(), codes().size() == 350));
        QCOMPARE(codes().last(), "/l0");
        QCOMPARE(m_console->text("count"), "350 links");
    }

    void keepsSelectionAndPlaceWhileRowsChange() {
        QVERIFY(shows(60));
        QTableView& table = m_console->table();
        const auto topCode = [&] { return codes().at(table.rowAt(0)); };
        QTRY_VERIFY(
            (table.scrollTo(table.model()->index(20, 0), QTableView::PositionAtTop), topCode() == "/l39"));
        m_console->clickRow(22);

        addLinks(*m_console, "new", 5);
        clickLink(*m_console, "l37");
        QCOMPARE(m_console->call("DELETE", "/urls/l36").status, 200);
        QTRY_COMPARE(codes().size(), 65);
        QTRY_COMPARE(m_console->text("detailsClicks"), "1");
        QTRY_COMPARE(statuses().at(codes().indexOf("/l36")), "Revoked");
        QCOMPARE(m_console->text("detailsCode"), "/l37");
        QCOMPARE(topCode(), "/l39");
    }

    void copiesAndOpens() {
        QVERIFY(shows(2));
        m_console->clickRow(1);
        m_console->press(Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QGuiApplication::clipboard()->text(), m_console->url() + "/l0");
        m_console->press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(QGuiApplication::clipboard()->text(), "https://example.org/l0");

        QDesktopServices::setUrlHandler("http", this, "noteOpened");
        m_console->click("openButton");
        QDesktopServices::unsetUrlHandler("http");
        QCOMPARE(m_opened, QUrl(m_console->url() + "/l0"));
    }

    void editsAndShowsItInTheHistory() {
        QVERIFY(shows(1));
        m_console->clickRow(0);
        m_console->press(Qt::Key_F2);
        m_console->paste("title", QString(501, u'x'));
        m_console->press(Qt::Key_Return);
        QTRY_VERIFY(m_console->text("title_error").contains("500"));

        m_console->paste("title", "Moved");
        QVERIFY(!m_console->shown("title_error"));
        m_console->paste("long_url", "example.net/new");
        m_console->get<QComboBox>("redirect_status").setCurrentIndex(1);
        m_console->press(Qt::Key_Return);
        QTRY_COMPARE(m_console->text("detailsTitle"), "Moved");
        QCOMPARE(m_console->visit("l0").location(), "https://example.net/new");
        QCOMPARE(m_console->visit("l0").status, 307);
        QTRY_VERIFY(historyText().contains(u"https://example.org/l0 → https://example.net/new"));
    }

    void doesNotOverwriteAnEditItHasNotSeen() {
        QVERIFY(shows(1));
        m_console->clickRow(0);
        m_console->click("editButton");
        m_console->paste("title", "Mine");
        QCOMPARE(m_console->call("PATCH", "/urls/l0", {{"title", "Theirs"}}).status, 200);
        m_console->click("save");
        QTRY_VERIFY(m_console->text("editProblem").startsWith("Not saved"));
        QCOMPARE(stored("l0")["title"].toString(), "Theirs");

        m_console->click("editProblemOffer");
        QTRY_COMPARE(m_console->text("title"), "Theirs");
        m_console->paste("title", "Ours");
        m_console->click("save");
        QTRY_COMPARE(stored("l0")["title"].toString(), "Ours");
    }

    void undoesARevokeOfManyAndNoMore() {
        QVERIFY(shows(4));
        QCOMPARE(m_console->call("DELETE", "/urls/l2").status, 200);
        const QStringList before{"Active", "Revoked", "Active", "Active"};
        QTRY_COMPARE(statuses(), before);
        m_console->clickRow(0);
        m_console->clickRow(2, Qt::ShiftModifier);
        m_console->press(Qt::Key_Delete);
        QTRY_VERIFY(m_console->text("toast").startsWith("Revoked 2 links. Confirmed on 1 of 1 node in "));
        QCOMPARE(statuses(), (QStringList{"Revoked", "Revoked", "Revoked", "Active"}));
        QCOMPARE(m_console->visit("l1").status, 410);

        m_console->click("toastOffer");
        QTRY_COMPARE(statuses(), before);
        QCOMPARE(m_console->visit("l1").status, 302);

        m_console->clickRow(1);
        m_console->click("restoreButton");
        QTRY_COMPARE(m_console->visit("l2").status, 302);
    }

    void selectsNoBystanderWhenARevokedRowLeavesTheFilter() {
        QVERIFY(shows(3));
        QCOMPARE(m_console->call("DELETE", "/urls/l0").status, 200);
        m_console->choose("filter", "Active");
        QTRY_COMPARE(codes().size(), 2);
        m_console->clickRow(0);
        m_console->press(Qt::Key_Delete);
        QTRY_COMPARE(codes(), QStringList{"/l1"});
        QCOMPARE(m_console->text("selectionHeadline"), "No link selected");

        m_console->press(Qt::Key_Z, Qt::ControlModifier);
        QTRY_COMPARE(codes(), (QStringList{"/l2", "/l1"}));
    }

    void erasesOnlyOnceConfirmed() {
        QVERIFY(shows(2));
        m_console->clickRow(0);
        m_console->click("eraseButton");
        QVERIFY(m_console->shown("confirmation"));
        m_console->press(Qt::Key_Return);
        QVERIFY(!m_console->shown("confirmation"));

        m_console->clickRow(1);
        m_console->click("eraseButton");
        m_console->click("confirm");
        QTRY_VERIFY(m_console->text("toast").startsWith("Erased /l0."));
        QVERIFY(stored("l0")["erased"].toBool());
        QVERIFY(!stored("l1")["erased"].toBool());
    }

    void showsMarkupAsText() {
        const QString markup = "<b>bold</b> &amp; <img src=x>";
        m_console->shorten("https://example.org/");
        QTRY_COMPARE(codes().size(), 1);
        QCOMPARE(m_console->call("PATCH", "/urls" + codes().first().toUtf8(), {{"title", markup}}).status,
                 200);
        m_console->clickRow(0);
        QTRY_COMPARE(m_console->text("detailsTitle"), markup);
        QTRY_VERIFY(historyText().contains(markup));

        for (const QLabel* label : m_console->window().findChildren<QLabel*>())
            QCOMPARE(label->textFormat(), Qt::PlainText);
        const QString tip =
            m_console->table().model()->index(0, Links::DestinationColumn).data(Qt::ToolTipRole).toString();
        QVERIFY(QTextDocumentFragment::fromHtml(tip).toPlainText().startsWith(markup));
    }
};

QTEST_MAIN(LinksPanelTest)
#include "LinksPanelTest.moc"
