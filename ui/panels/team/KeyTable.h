#pragma once

#include "server/client/Client.h"
#include "ui/kit/Poller.h"
#include "ui/kit/TableCard.h"

namespace waypost::ui {

// The keys of one account.
class KeyTable : public TableCard {
    Q_OBJECT

public:
    explicit KeyTable(Client& client);

    void setAccount(const api::Account& account);
    void makeKey();

signals:
    // How an action went.
    void finished(waypost::ui::Tone tone, const QString& text);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void ask(Poller::Ticket ticket);
    void showKeys(const Result<std::vector<api::Key>>& keys);
    void revoke(const api::Key& key);

    Client& m_client;
    std::optional<api::Account> m_account;
    QHash<QString, api::Key> m_keys;
    QAction* m_make;
    Poller m_poller;
};

} // namespace waypost::ui
