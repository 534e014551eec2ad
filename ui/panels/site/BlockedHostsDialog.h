#pragma once

#include "server/client/Client.h"
#include "ui/kit/Dialog.h"
#include "ui/kit/Form.h"

namespace waypost::ui {

class Banner;
class TableCard;

// The hosts that no link may be made to, and the links that lead there all the same.
class BlockedHostsDialog : public Dialog {
    Q_OBJECT

public:
    BlockedHostsDialog(Client& client, QWidget* parent);

private:
    void load();
    void block();
    void unblock(const QString& host);
    void findLinks(const QString& host);
    void offerToRevoke(const QString& host, const std::vector<api::Link>& links);

    Client& m_client;
    Form m_form;
    QLineEdit* m_host;
    Banner* m_outcome;
    TableCard* m_table;
};

} // namespace waypost::ui
