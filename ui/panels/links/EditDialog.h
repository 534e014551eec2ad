#pragma once

#include "server/client/Client.h"
#include "ui/kit/Dialog.h"
#include "ui/kit/Form.h"

#include <QComboBox>

namespace waypost::ui {

class Banner;
class ExpiryEdit;
class LinkOptions;

// Edits one link. It sends only what the user changed, and never overwrites someone else's edit unseen.
class EditDialog : public Dialog {
    Q_OBJECT

public:
    EditDialog(Client& client, const api::Link& link, QWidget* parent);

signals:
    void saved(const waypost::api::ChangedLink& change);

private:
    void load(const api::Link& link);
    void loadLatest();
    [[nodiscard]] api::EditLink editTo(const api::CreateLink& wanted) const;
    void save();
    void showError(const Error& error);

    Client& m_client;
    api::Link m_link;
    Form m_form;
    Banner* m_problem;
    QLineEdit* m_url;

    ExpiryEdit* m_expiry;
    QComboBox* m_redirect;
    LinkOptions* m_options;
    std::optional<QString> m_loadedExpiry;
    bool m_saving = false;
};

} // namespace waypost::ui
