#pragma once

#include "server/client/Client.h"
#include "ui/kit/Dialog.h"
#include "ui/kit/Form.h"

#include <QComboBox>

namespace waypost::ui {

class Banner;

// Blocks or exempts a caller, for a while or for good.
class RuleDialog : public Dialog {
    Q_OBJECT

public:
    RuleDialog(Client& client, const QString& caller, api::RuleAction action, QWidget* parent);

signals:
    void saved(const waypost::api::SetCallerRule& rule, const waypost::api::Confirmation& change);

private:
    void save();

    Client& m_client;
    Form m_form;
    Banner* m_problem;
    QLineEdit* m_caller;
    QComboBox* m_action;
    QComboBox* m_duration;
    QPushButton* m_save;
};

} // namespace waypost::ui
