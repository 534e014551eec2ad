#pragma once

#include "server/client/Client.h"
#include "ui/kit/FormDialog.h"

class QCheckBox;
class QComboBox;

namespace waypost::ui {

// Adds an account, or edits `existing`.
class AccountDialog : public FormDialog {
    Q_OBJECT

public:
    AccountDialog(Client& client, const std::optional<api::Account>& existing, QWidget* parent);

signals:
    void added(const waypost::api::Account& account);
    void edited(const waypost::api::ChangedAccount& account);

private:
    void addMailChoices(const api::Account& account);
    [[nodiscard]] Role role() const;
    [[nodiscard]] std::optional<QString> email() const;
    [[nodiscard]] api::EditAccount changesTo(const api::Account& account) const;

    QLineEdit* m_name;
    QLineEdit* m_email;
    QComboBox* m_role;
    QCheckBox* m_onCreate = nullptr;
    QCheckBox* m_onExpiry = nullptr;
    QCheckBox* m_onAlert = nullptr;
};

} // namespace waypost::ui
