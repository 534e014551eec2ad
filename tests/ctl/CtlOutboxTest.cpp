#include "tests/ctl/Ctl.h"
#include "tests/support/Answers.h"
#include "tests/support/MailServer.h"
#include "tests/support/Receiver.h"

#include <QTest>

using namespace waypost;
using namespace waypost::test;

namespace {

// A server with one webhook, which retries only when it is told to.
struct Hooked {
    Receiver receiver;
    TestServer server{{Receiver::allowance, "outbox.retry_base=1h"}};
    Ctl ctl{server};
    CtlRun added = ctl({"webhook", "add", receiver.url(), "--events", "link.created"});

    // Newest first, once there are that many in that state.
    [[nodiscard]] QStringList ids(const QString& state, int count) const {
        QStringList found;
        const bool reached = eventually([&] {
            found.clear();
            for (const auto& row : ctl({"outbox", "list", "-s", state, "--json"}).items())
                if (!row.toObject().value("in_flight").toBool())
                    found << row.toObject().value("id").toString();
            return found.size() == count;
        });
        if (!reached) qFatal("There are not %d %s rows", count, qPrintable(state));
        return found;
    }
};

} // namespace

class CtlOutboxTest : public QObject {
    Q_OBJECT

private slots:
    void aWebhookIsManaged() {
        const Hooked it;
        const Ctl& ctl = it.ctl;
        QVERIFY2(it.added.out.startsWith("whsec_"), qPrintable(it.added.err));
        QCOMPARE(ctl({"webhook", "list"}).row("1"), "1 yes link.created " + it.receiver.url());
        QCOMPARE(ctl({"webhook", "list", "--json"}).json(), it.server.call("GET", "/webhooks").json());

        ctl({"webhook", "edit", "1", "--events", "alert.raised,link.created"});
        QVERIFY(ctl({"audit", "-n", "1"}).out.contains("events: link.created -> link.created,alert.raised"));
        ctl({"webhook", "edit", "webhook-1", "--events", "all", "--url", it.receiver.url("/new")});
        QCOMPARE(ctl({"webhook", "disable", "1"}).out, "Disabled webhook 1\n");
        QVERIFY(ctl({"webhook", "list"})
                    .row("1")
                    .startsWith("1 no all " + it.receiver.url("/new") + " (An admin"));
        QCOMPARE(ctl({"outbox", "test", "webhook-1"}).status, 1);

        QCOMPARE(ctl({"webhook", "enable", "1"}).status, 0);
        QCOMPARE(ctl({"outbox", "test", "webhook-1"}).status, 0);
        QVERIFY(eventually([&] { return it.receiver.accepted() == "test"; }));
        QCOMPARE(it.receiver.requests().first().target, "/new");

        QCOMPARE(ctl({"webhook", "remove", "1"}).status, 0);
        QCOMPARE(ctl({"webhook", "list"}).err, "There are no webhooks.\n");
    }

    void aFailureIsShownAndRetried() {
        Hooked it;
        it.receiver.answer(503, {}, "Back soon");
        it.server.shorten("https://example.org/spring");
        const QString id = it.ids("retrying", 1).first();
        QVERIFY(eventually([&] { return it.ctl({"outbox"}).row("Retrying") == "Retrying 1"; }));
        const QString row = it.ctl({"outbox"}).row(id);
        QVERIFY2(row.contains("webhook-1 link.created retrying 1 in ") && row.contains("503"),
                 qPrintable(row));

        it.receiver.recover();
        const CtlRun retried = it.ctl({"outbox", "retry", "unknown", id});
        QCOMPARE(retried.status, 1);
        QCOMPARE(retried.out, "Retrying " + id + u'\n');
        QCOMPARE(it.ids("delivered", 1).first(), id);

        const CtlRun shown = it.ctl({"outbox", "show", id});
        QVERIFY2(shown.out.contains("https://example.org/spring") && shown.row("2 ").contains(" yes ") &&
                     shown.row("1 ").contains("Back soon"),
                 qPrintable(shown.out));
    }

    void deadRowsAreDiscardedOrRetried() {
        Hooked it;
        it.receiver.answer(400);
        it.ctl({"create"}, "example.org/a\nexample.org/b\nexample.org/c\n");
        const QString id = it.ids("dead", 3).first();
        QVERIFY(it.ctl({"outbox", "list", "-n", "2"}).err.contains("--cursor="));
        QCOMPARE(it.ctl({"outbox", "list", "--channel", "mail"}).err, "No row matches.\n");

        QCOMPARE(it.ctl({"outbox", "discard", id}).out, "Discarded " + id + u'\n');
        it.receiver.recover();
        QCOMPARE(it.ctl({"outbox", "retry-dead", "--channel", "webhook-1"}).out, "Retrying 2 dead rows\n");
        QVERIFY(!it.ids("delivered", 2).contains(id));
    }

    void everyDeadRowIsDiscardedAtOnce() {
        Hooked it;
        it.receiver.answer(400);
        it.ctl({"create"}, "example.org/a\nexample.org/b\n");
        QCOMPARE(it.ids("dead", 2).size(), 2);
        QCOMPARE(it.ctl({"outbox", "discard-dead", "--channel", "webhook-1"}).out, "Discarded 2 dead rows\n");
        QCOMPARE(it.ctl({"outbox", "list", "--state", "dead"}).err, "No row matches.\n");
    }

    void aPausedChannelQueues() {
        const Hooked it;
        QVERIFY(it.ctl({"outbox", "pause", "webhook-1"}).out.startsWith("Paused webhook-1, confirmed on 1"));
        it.server.shorten("https://example.org/");
        QVERIFY(eventually([&] { return it.ctl({"outbox"}).row("webhook-1").contains("paused 1 0"); }));
        QCOMPARE(it.receiver.count(), 0);
        QCOMPARE(it.ctl({"outbox", "resume", "webhook-1"}).status, 0);
        QVERIFY(eventually([&] { return it.receiver.accepted() == "link.created"; }));
    }

    void aTestMailIsSentAndShown() {
        const MailServer mail;
        const TestServer server(mail.settings());
        const Ctl ctl(server);
        const QString id = ctl({"outbox", "test", "mail", "--to", "ops@example.org", "--json"})
                               .json()
                               .value("id")
                               .toString();
        QVERIFY(eventually([&] { return mail.accepted("to") == "ops@example.org"; }));
        QCOMPARE(ctl({"outbox", "show", id}).row("Subject:"), "Subject: " + mail.accepted("subject"));
    }

    void nobodysTextSteersTheTerminal() {
        Hooked it;
        const QString steering = QString(QChar(0x1b)) + "[2J" + QChar(0x9b) + QChar(0x202e) + "QED";
        it.receiver.answer(500, {}, steering.toUtf8());
        it.server.shorten("https://example.org/");
        const QString id = it.ids("retrying", 1).first();
        it.ctl({"account", "add", QString("name") + QChar(0x202e) + "QED"});

        const QList<QStringList> commands{
            {"outbox"}, {"outbox", "list"}, {"outbox", "show", id}, {"account", "list"}, {"audit"}};
        for (const QStringList& command : commands) {
            for (const QStringList& format : {QStringList(), QStringList{"--json"}}) {
                const QString out = it.ctl(command + format).out;
                QVERIFY2(out.contains("QED"), qPrintable(out));
                for (const char16_t code : {u'\x1b', u'\x9b', u'\x202e'})
                    QVERIFY2(!out.contains(code), qPrintable(out));
            }
        }
        QCOMPARE(it.ctl({"outbox", "show", id, "--json"}).json(),
                 it.server.call("GET", "/ops/outbox/" + id.toUtf8()).json());
    }
};

QTEST_GUILESS_MAIN(CtlOutboxTest)
#include "CtlOutboxTest.moc"
