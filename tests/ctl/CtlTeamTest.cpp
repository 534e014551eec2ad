#include "tests/ctl/Ctl.h"
#include "tests/support/Answers.h"
#include "tests/support/Child.h"

#include <QTest>

using namespace waypost;
using namespace waypost::test;

class CtlTeamTest : public QObject {
    Q_OBJECT

private slots:
    void anAccountIsAddedEditedAndDisabled() {
        const TestServer server;
        const Ctl ctl(server);
        QCOMPARE(ctl({"account", "add", "Sales", "--email", "sales@example.org"}).out,
                 "Added account 2 (Sales)\n");
        const Ctl sales = Ctl::actingAs(server, "sales");
        QCOMPARE(sales({"account", "me"}).row("2"), "2 member yes create,expiry sales@example.org Sales");

        QVERIFY(ctl({"account", "disable", "Sales"})
                    .out.startsWith("Disabled account 2 (Sales), confirmed on 1"));
        QCOMPARE(sales({"list", "--json"}).json()["status"], 401);
        QCOMPARE(valuesOf(ctl({"account", "enable", "2", "--json"}).json(), "disabled confirmed"),
                 "false true");
        QCOMPARE(sales({"list"}).status, 0);

        QCOMPARE(ctl({"account", "edit", "2", "--name", "Board", "--role", "viewer", "--no-email"}).status,
                 0);
        QCOMPARE(ctl({"account", "list"}).row("2"), "2 viewer yes create,expiry - Board");
        QCOMPARE(ctl({"account", "list", "--json"}).json(), server.call("GET", "/accounts").json());
        QVERIFY(ctl({"account", "disable", "admin"}).err.contains("last admin"));
    }

    void aNameMustMeanOneAccount() {
        const TestServer server;
        const Ctl ctl(server);
        ctl({"account", "add", "Sales"});
        ctl({"account", "add", "SALES"});
        const CtlRun ambiguous = ctl({"account", "disable", "Sales"});
        QCOMPARE(ambiguous.status, 1);
        QVERIFY2(ambiguous.err.contains("Give an ID: 2, 3."), qPrintable(ambiguous.err));
        QCOMPARE(eachItem(server.call("GET", "/accounts"), "disabled"), "false false false");
        QCOMPARE(ctl({"account", "disable", "Sal", "--json"}).json()["code"], "account_not_found");
    }

    void aMemberManagesOnlyTheirOwnMailsAndKeys() {
        const TestServer server;
        Ctl{server}({"account", "add", "Sales"});
        const Ctl sales = Ctl::actingAs(server, "2");
        QCOMPARE(valuesOf(sales({"account", "mail", "--create", "off", "--json"}).json(),
                          "name mail_on_create mail_on_expiry"),
                 "Sales false true");
        QCOMPARE(sales({"key", "list", "--account", "Sales", "--json"}).items().size(), 1);
        for (const QString& other : QStringList{"admin", "1"})
            QCOMPARE(sales({"key", "create", "--account", other, "--json"}).json()["status"], 403);
    }

    void aKeyShowsItsLastUseAndItsEnd() {
        const TestServer server;
        const Ctl ctl(server);
        ctl({"account", "add", "Sales"});
        const Ctl sales = Ctl::actingAs(server, "Sales");
        const auto cell = [&](int column) {
            return ctl({"key", "list", "--account", "Sales"})
                .lines()
                .value(1)
                .simplified()
                .section(u' ', column, column);
        };
        QCOMPARE(cell(2), "-");
        sales({"list"});
        QVERIFY(eventually([&] { return cell(2).endsWith(u'Z'); }));
        QVERIFY(
            ctl({"key", "revoke", cell(0), "--account", "Sales"}).out.contains("confirmed on 1 of 1 node"));
        QVERIFY(cell(3).endsWith(u'Z'));
        QCOMPARE(sales({"list"}).status, 1);
    }

    void theDataFolderReplacesALostAdminKey() {
        const TestServer server;
        const Ctl ctl(server);
        ctl({"key", "revoke", ctl({"key", "list"}).lines().value(1).section(u' ', 0, 0)});
        QCOMPARE(server.call("GET", "/accounts").status, 401);
        QCOMPARE(Ctl::actingAs(server, "admin")({"account", "list"}).status, 0);
    }

    void theDataFolderRestoresADemotedAndDisabledAdmin() {
        const TestServer server;
        const Ctl ctl(server);
        ctl({"account", "add", "Operations", "--role", "admin"});
        const Ctl other = Ctl::actingAs(server, "Operations");
        QCOMPARE(other({"account", "edit", "admin", "--role", "viewer"}).status, 0);
        QCOMPARE(other({"account", "disable", "admin"}).status, 0);

        QCOMPARE(ctl({"account", "enable", "1"}).status, 0);
        QCOMPARE(ctl({"account", "edit", "1", "--role", "admin"}).status, 0);
        QCOMPARE(Ctl::actingAs(server, "1")({"account", "list"}).status, 0);
    }

    void theAuditTrailIsSearched() {
        const TestServer server;
        const Ctl ctl(server);
        ctl({"account", "add", "Sales"});
        Ctl::actingAs(server, "Sales")({"create", "example.org/spring", "-a", "sale"});
        ctl({"account", "edit", "Sales", "--role", "viewer"});

        const auto entries = [&](const QStringList& filter) {
            QStringList found;
            for (const QString& line : ctl(QStringList{"audit"} + filter).lines().mid(1))
                found << line.simplified().section(u' ', 1);
            return found.join(" | ");
        };
        const QString created = "Sales link.created sale long_url: https://example.org/spring";
        QCOMPARE(entries({"SPRING"}), created);
        QCOMPARE(entries({"--actor", "Sales"}), created);
        QCOMPARE(entries({"--action", "account", "-n", "1"}),
                 "admin account.updated Sales role: member -> viewer");
        QVERIFY(!entries({"--actor", "0"}).contains("Sales"));
        QCOMPARE(ctl({"audit", "--json"}).json(), server.call("GET", "/audit").json());
    }

    void historyShowsWhatWasChosenAndChanged() {
        const TestServer server;
        const Ctl ctl(server);
        ctl({"create", "example.org", "-a", "docs", "-t", "Docs"});
        ctl({"revoke", "docs"});
        ctl({"restore", "docs"});
        ctl({"edit", "docs", "--no-title"});
        QStringList rows;
        for (const QString& line : ctl({"history", "docs"}).lines().mid(1))
            rows << line.simplified().section(u' ', 3);
        QCOMPARE(rows, (QStringList{"updated title: Docs -> (none)", "restored -", "revoked -",
                                    "created long_url: https://example.org; title: Docs"}));
    }
};

QTEST_GUILESS_MAIN(CtlTeamTest)
#include "CtlTeamTest.moc"
