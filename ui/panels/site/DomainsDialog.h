#pragma once

#include "server/client/Client.h"
#include "ui/kit/Dialog.h"
#include "ui/kit/Theme.h"

namespace waypost::ui {

class Banner;
class TableCard;

// The host names that short links are served on, and where each sends visitors who name no link.
class DomainsDialog : public Dialog {
    Q_OBJECT

public:
    DomainsDialog(Client& client, QWidget* parent);

private:
    void load();
    // Without a domain, adds one.
    void edit(const std::optional<api::Domain>& domain);
    void remove(const QString& host);
    void report(Tone tone, const QString& text);

    Client& m_client;
    Banner* m_outcome;
    TableCard* m_table;
    QMap<QString, api::Domain> m_domains;
};

} // namespace waypost::ui
