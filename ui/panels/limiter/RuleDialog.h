#pragma once

#include "server/client/Client.h"
#include "ui/kit/FormDialog.h"

#include <QComboBox>

namespace waypost::ui {

// Blocks or exempts a caller, for a while or for good.
class RuleDialog : public FormDialog {
    Q_OBJECT

public:
    RuleDialog(Client& client, const QString& caller, api::RuleAction action, QWidget* parent);

signals:
    void saved(const waypost::api::SetCallerRule& rule, const waypost::api::Confirmation& change);

private:
    void save();

    Client& m_client;
    QLineEdit* m_caller;
    QComboBox* m_action;
    QComboBox* m_duration;
};

} // namespace waypost::ui
