#pragma once

#include "server/client/Client.h"
#include "ui/kit/Card.h"
#include "ui/kit/Form.h"

namespace waypost::ui {

class CheckBox;
class ExpiryEdit;

// Paste a URL, press Enter.
class CreateBox : public Card {
    Q_OBJECT

public:
    explicit CreateBox(Client& client);

signals:
    void created(const waypost::api::Link& link);
    // For an error that is no field's fault.
    void failed(const waypost::Error& error);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void submit();
    void setBusy(bool busy);

    Client& m_client;
    Form m_form;
    QLineEdit* m_url;
    QLineEdit* m_alias;
    ExpiryEdit* m_expiry;
    CheckBox* m_strict;
    bool m_busy = false;
};

} // namespace waypost::ui
