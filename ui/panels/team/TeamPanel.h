#pragma once

#include "server/client/Client.h"
#include "ui/kit/Poller.h"
#include "ui/panels/Panel.h"

namespace waypost::ui {

class Banner;
class KeyTable;
class TableCard;
class Toast;

// Who may do what?
class TeamPanel : public Panel {
    Q_OBJECT

public:
    // Anyone but an admin sees only their own account.
    TeamPanel(Client& client, bool isAdmin);

    void setStale(bool stale) override;

private:
    void addAccountActions();
    void ask(Poller::Ticket ticket);
    void showAccounts(const Result<std::vector<api::Account>>& accounts);
    void addAccount();
    void editAccount(const api::Account& account);
    void askToDisable(const api::Account& account);
    void setAccountDisabled(const api::Account& account, bool disabled);
    void announce(const QString& done, const Result<api::ChangedAccount>& change);

    Client& m_client;
    bool m_isAdmin;
    QHash<QString, api::Account> m_known; // by the row's key
    QString m_wanted;                     // the row to select once it is listed
    Banner* m_problem;
    TableCard* m_accounts;
    KeyTable* m_keys;
    Toast* m_toast;
    Poller m_poller;
};

} // namespace waypost::ui
