#include "tests/support/MailServer.h"
#include "tests/support/Notices.h"
#include "tests/support/Receiver.h"
#include "tests/ui/support/Console.h"

#include <QClipboard>
#include <QLabel>
#include <QPlainTextEdit>

using namespace waypost;
using namespace waypost::test;

class OutboxPanelTest : public QObject {
    Q_OBJECT

    // No retry comes by itself while a test runs.
    void open(const QStringList& settings = {}) {
        m_console = std::make_unique<Console>();
        desk().open(settings + QStringList{Receiver::allowance, "outbox.retry_base=30m"});
        QVERIFY(desk().becomesReady());
        desk().click("outboxButton");
    }

    [[nodiscard]] Console& desk() const { return *m_console; }
    [[nodiscard]] QStringList states() const { return desk().cells("notices", 1); }
    [[nodiscard]] QStringList nextAttempts() const { return desk().cells("notices", 3); }
    [[nodiscard]] QStringList channelStates() const { return desk().cells("channels", 4); }

    // Newest first.
    [[nodiscard]] QStringList answers() const {
        QStringList texts;
        for (const QLabel* label : desk().window().findChildren<QLabel*>("answer")) texts << label->text();
        return texts;
    }

    std::unique_ptr<Console> m_console;

private slots:
    void cleanup() { m_console.reset(); }

    void goesFromAFailureThroughRetryNowToDelivery() {
        Receiver receiver;
        receiver.answer(503, {}, "<b>Back soon</b>");
        open();
        addWebhook(desk(), receiver.url(), {"link.created"});
        desk().shorten("https://example.org/spring");

        QTRY_COMPARE(states(), QStringList{"Retrying"});
        QTRY_COMPARE(desk().text("waiting"), "1");
        QTRY_COMPARE(desk().text("failed"), "1");
        const QString countdown = nextAttempts().first();
        QVERIFY2(countdown.startsWith("in ") && countdown.contains(" min "), qPrintable(countdown));
        QTRY_VERIFY(nextAttempts().first() != countdown);

        desk().clickRow("notices", 0);
        QTRY_COMPARE(desk().text("noticeState"), "Retrying");
        QCOMPARE(answers().size(), 1);
        QVERIFY(answers().first().contains("503") && answers().first().contains("<b>Back soon</b>"));
        desk().click("noticePart1");
        desk().get("payload").setFocus();
        desk().press(Qt::Key_A, Qt::ControlModifier);
        desk().press(Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(Reply{.body = QGuiApplication::clipboard()->text().toUtf8()}.json(),
                 receiver.requests().first().json());

        receiver.recover();
        desk().click("retryNowButton");
        QTRY_COMPARE(desk().text("noticeState"), "Delivered");
        QCOMPARE(answers().size(), 2);
        QVERIFY(answers().first().contains("200"));
        QVERIFY(!desk().get("retryNowButton").isEnabled());
        QTRY_COMPARE(states(), QStringList{"Delivered"});
        QTRY_COMPARE(desk().text("waiting"), "0");
        QTRY_COMPARE(desk().text("delivered"), "1");

        const auto requests = receiver.requests();
        QCOMPARE(requests.size(), 2);
        QCOMPARE(requests.last().headers["webhook-id"], requests.first().headers["webhook-id"]);
        QCOMPARE(receiver.accepted("type data.long_url"), "link.created https://example.org/spring");
    }

    void discardsOneDeadNoticeAndRetriesTheRest() {
        Receiver receiver;
        receiver.answer(400);
        open();
        addWebhook(desk(), receiver.url(), {"link.created"});
        for (const char* alias : {"first", "second", "third"})
            desk().shorten("https://example.org/", {{"custom_alias", alias}});
        desk().click("outboxPage1");
        QTRY_VERIFY(desk().text("problem").startsWith("Some notices are dead"));
        desk().click("problemOffer");
        QTRY_COMPARE(states(), QStringList(3, "Dead"));

        desk().clickRow("notices", 0);
        QTRY_COMPARE(desk().text("noticeState"), "Dead");
        desk().click("discardButton");
        desk().click("confirm");
        QTRY_COMPARE(states(), QStringList(2, "Dead"));
        QTRY_COMPARE(desk().text("noNoticeHeadline"), "No notice selected");

        receiver.recover();
        QTRY_COMPARE(desk().text("dead"), "2");
        desk().click("retryDeadButton");
        desk().click("confirm");
        QTRY_COMPARE(desk().text("toast"), "Dead notices queued again: 2.");
        QTRY_COMPARE(receiver.accepted("data.short_code"), "first, second");
        QTRY_COMPARE(desk().text("noticesEmptyHeadline"), "No notices match");
    }

    void discardsAllThatIsDeadOnceConfirmed() {
        Receiver receiver;
        receiver.answer(410);
        open();
        addWebhook(desk(), receiver.url(), {"link.created"});
        desk().shorten("https://example.org/");
        QTRY_COMPARE(desk().text("dead"), "1");
        desk().click("discardDeadButton");
        desk().click("confirm");
        QTRY_COMPARE(desk().text("toast"), "Dead notices discarded: 1.");
        QTRY_COMPARE(states(), QStringList());
    }

    void addsPausesTestsAndRemovesAWebhook() {
        const Receiver receiver;
        open();
        QTRY_COMPARE(desk().text("noticesEmptyHeadline"), "No channel is set up");
        desk().click("noticesEmptyAction");
        desk().paste("url", "not a url");
        desk().click("save");
        QTRY_VERIFY(desk().shown("url_error"));
        desk().paste("url", receiver.url());
        desk().click("save");
        desk().click("copySecret");
        QVERIFY(QGuiApplication::clipboard()->text().startsWith("whsec_"));
        desk().click("cancel");
        QTRY_COMPARE(desk().cells("channels", 0), QStringList{receiver.url()});

        desk().clickRow("channels", 0);
        desk().click("pauseChannelButton");
        QTRY_COMPARE(channelStates(), QStringList{"Paused"});
        desk().click("sendTestButton");
        QTRY_COMPARE(nextAttempts(), QStringList{"Paused"});
        QCOMPARE(receiver.count(), 0);
        desk().click("problemOffer");
        QTRY_COMPARE(desk().text("noticeState"), "Delivered");
        QCOMPARE(receiver.accepted(), "test");

        desk().click("outboxPage1");
        desk().click("editWebhookButton");
        desk().paste("url", receiver.url("/moved"));
        desk().click("save");
        QTRY_COMPARE(desk().cells("channels", 0), QStringList{receiver.url("/moved")});
        desk().click("disableWebhookButton");
        desk().click("confirm");
        QTRY_COMPARE(channelStates(), QStringList{"Disabled"});
        QTRY_VERIFY(desk().get("enableWebhookButton").isEnabled());
        desk().click("enableWebhookButton");
        QTRY_COMPARE(channelStates(), QStringList{"Active"});
        desk().click("removeWebhookButton");
        desk().click("confirm");
        QTRY_COMPARE(desk().text("channelsEmptyHeadline"), "No channel is set up");
    }

    void sendsATestMailAndShowsTheServersAnswer() {
        const MailServer mail;
        mail.answer("451 Try later");
        open(mail.settings());
        desk().click("outboxPage1");
        QTRY_COMPARE(desk().cells("channels", 0), QStringList{"Mail"});
        desk().clickRow("channels", 0);
        desk().click("sendTestButton");
        desk().paste("to", "nobody");
        desk().click("save");
        QTRY_VERIFY(desk().shown("to_error"));
        desk().paste("to", "ops@example.org");
        desk().click("save");

        QTRY_COMPARE(desk().text("noticeState"), "Retrying");
        QVERIFY(answers().first().contains("451 Try later"));
        desk().click("noticePart1");
        QVERIFY(desk().get<QPlainTextEdit>("payload").toPlainText().startsWith("To: ops@example.org"));
    }
};

QTEST_MAIN(OutboxPanelTest)
#include "OutboxPanelTest.moc"
