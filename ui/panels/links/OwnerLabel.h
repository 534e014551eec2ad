#pragma once

#include "ui/kit/Label.h"
#include "ui/models/AllPages.h"

namespace waypost::ui {

// The name of a link's owner, or the account's number while the name is not known.
class OwnerLabel : public Label {
    Q_DECLARE_TR_FUNCTIONS(OwnerLabel)

public:
    explicit OwnerLabel(Client& client) : m_client(client) {}

    void setOwner(qint64 id) {
        const bool isOther = std::exchange(m_owner, id) != id;
        showName();
        if (isOther && !m_names.contains(id)) loadNames();
    }

protected:
    // An account may have been renamed meanwhile.
    void showEvent(QShowEvent* /*event*/) override { loadNames(); }

private:
    void showName() { setText(m_names.value(m_owner, tr("Account %1").arg(m_owner))); }

    void loadNames() {
        fetchAccounts(m_client, this, [this](const Result<std::vector<api::Account>>& accounts) {
            if (!accounts) return;
            for (const api::Account& account : *accounts) m_names.insert(account.id, account.name);
            showName();
        });
    }

    Client& m_client;
    qint64 m_owner = 0;
    QHash<qint64, QString> m_names;
};

} // namespace waypost::ui
