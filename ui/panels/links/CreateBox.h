#pragma once

#include "server/client/Client.h"
#include "ui/kit/Card.h"
#include "ui/kit/Form.h"

class QComboBox;

namespace waypost::ui {

class ExpiryEdit;
class LinkOptions;

// Paste a URL, press Enter.
class CreateBox : public Card {
    Q_OBJECT

public:
    explicit CreateBox(Client& client);

    // The default one first. With only that, there is no choice to show.
    void setDomains(const QStringList& hosts);

signals:
    void created(const waypost::api::Link& link);
    // For an error that is no field's fault.
    void failed(const waypost::Error& error);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void submit();
    void showError(const Error& error);
    void countOptions();
    void setBusy(bool busy);

    Client& m_client;
    Form m_form;
    QLineEdit* m_url;
    QComboBox* m_domain;
    QLineEdit* m_alias;
    ExpiryEdit* m_expiry;
    QPushButton* m_more;
    LinkOptions* m_options;
    bool m_busy = false;
};

} // namespace waypost::ui
