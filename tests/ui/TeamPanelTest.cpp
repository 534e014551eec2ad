#include "tests/support/Notices.h"
#include "tests/ui/support/Console.h"
#include "ui/models/LinkTableModel.h"

#include <QClipboard>

using namespace waypost;
using namespace waypost::test;

class TeamPanelTest : public QObject {
    Q_OBJECT

    [[nodiscard]] Console& desk() const { return *m_console; }
    [[nodiscard]] int listLinks(const Headers& key) const {
        return desk().call("GET", "/urls", {}, key).status;
    }

    void selectAccount(const QString& name) const {
        QTRY_VERIFY(desk().cells("accounts", 0).contains(name));
        desk().clickRow("accounts", desk().cells("accounts", 0).indexOf(name));
    }

    std::unique_ptr<Console> m_console;

private slots:
    void init() {
        m_console = std::make_unique<Console>();
        desk().open();
        QVERIFY(desk().becomesReady());
        desk().click("teamButton");
        QTRY_COMPARE(desk().cells("accounts", 0), QStringList{"admin"});
    }

    void cleanup() { m_console.reset(); }

    void addsAnAccountThenIssuesAndRevokesItsKey() {
        desk().click("addAccountButton");
        desk().paste("name", "<b>Support</b>");
        desk().paste("email", "support");
        desk().choose("role", "Viewer");
        desk().click("save");
        QTRY_VERIFY(desk().shown("email_error"));
        desk().paste("email", "support@example.org");
        desk().click("save");
        QTRY_COMPARE(desk().text("keysNote"), "of <b>Support</b>");
        QTRY_COMPARE(desk().text("keysEmptyHeadline"), "No keys yet");

        desk().click("keysEmptyAction");
        desk().paste("name", "laptop");
        desk().press(Qt::Key_Return);
        desk().click("copySecret");
        const Headers key = bearer(QGuiApplication::clipboard()->text());
        desk().click("cancel");
        QTRY_COMPARE(desk().cells("keys", 0), QStringList{"laptop"});
        QCOMPARE(desk().cells("keys", 1), QStringList{"Never"});
        QCOMPARE(listLinks(key), 200);
        QCOMPARE(desk().call("POST", "/urls", {{"long_url", "https://example.org/"}}, key).status, 403);
        QTRY_VERIFY(desk().cells("keys", 1) != QStringList{"Never"});

        desk().clickRow("keys", 0);
        desk().click("revokeKeyButton");
        desk().click("confirm");
        QTRY_VERIFY(desk().text("toast").startsWith(u"Revoked “laptop”. Confirmed"));
        QCOMPARE(listLinks(key), 401);
        QTRY_COMPARE(desk().cells("keys", 2), QStringList{"Revoked"});
        QVERIFY(!desk().get("revokeKeyButton").isEnabled());
    }

    void editsDisablesAndEnablesAnAccount() {
        const Colleague sales = addColleague(desk(), "sales");
        selectAccount("sales");
        desk().click("editAccountButton");
        desk().choose("role", "Admin");
        desk().get("mailOnCreate").setFocus();
        desk().press(Qt::Key_Space);
        desk().click("save");
        QTRY_COMPARE(desk().cells("accounts", 1), QStringList(2, "Admin"));
        QCOMPARE(valuesOf(desk().call("GET", sales.path), "mail_on_create mail_on_expiry"), "false true");

        desk().click("disableAccountButton");
        desk().click("confirm");
        QTRY_COMPARE(desk().cells("accounts", 3), (QStringList{"Active", "Disabled"}));
        QCOMPARE(listLinks(sales.key), 401);
        desk().click("enableAccountButton");
        QTRY_VERIFY(desk().text("toast").startsWith("Enabled sales."));
        QCOMPARE(listLinks(sales.key), 200);
    }

    void saysWhyTheLastAdminStays() {
        desk().click("disableAccountButton");
        desk().click("confirm");
        QTRY_VERIFY(desk().text("toast").contains("last admin"));
        QCOMPARE(desk().cells("accounts", 3), QStringList{"Active"});
    }

    void aLinkNamesItsOwner() {
        const Colleague sales = addColleague(desk(), "sales");
        QCOMPARE(desk().call("POST", "/urls", {{"long_url", "https://example.org/"}}, sales.key).status, 201);
        desk().click("linksButton");
        QTRY_COMPARE(desk().cells(ui::LinkTableModel::CodeColumn).size(), 1);
        desk().clickRow(0);
        QTRY_COMPARE(desk().text("detailsOwner"), "sales");
    }
};

QTEST_MAIN(TeamPanelTest)
#include "TeamPanelTest.moc"
