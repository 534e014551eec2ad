#include "ui/panels/limiter/RuleDialog.h"

#include "ui/kit/DropDown.h"

namespace waypost::ui {

RuleDialog::RuleDialog(Client& client, const QString& caller, api::RuleAction action, QWidget* parent)
    : FormDialog("ruleDialog", tr("Block or exempt a caller"), tr("Save"), parent), m_client(client),
      m_caller(new QLineEdit(caller)), m_action(new ChoiceBox), m_duration(new ChoiceBox) {
    m_caller->setPlaceholderText(tr("203.0.113.9, 10.0.0.0/8 or account:1"));
    m_action->addItems({tr("Block: answer it with 429"), tr("Exempt: no limit applies to it")});
    m_action->setCurrentIndex(static_cast<int>(action));
    m_duration->addItem(tr("15 minutes"), "15m");
    m_duration->addItem(tr("An hour"), "1h");
    m_duration->addItem(tr("A day"), "1d");
    m_duration->addItem(tr("A week"), "7d");
    m_duration->addItem(tr("Until it is removed"));
    m_duration->setCurrentIndex(1);

    body()->addWidget(form().addTextField("key", tr("Address, range or account"), m_caller));
    body()->addWidget(form().addField("action", tr("Rule"), m_action));
    body()->addWidget(form().addField("duration", tr("For"), m_duration));
    connect(this, &FormDialog::submitted, this, &RuleDialog::save);
    m_caller->setFocus();
}

void RuleDialog::save() {
    api::SetCallerRule rule{m_caller->text().trimmed(),
                            static_cast<api::RuleAction>(m_action->currentIndex())};
    if (const QVariant duration = m_duration->currentData(); duration.isValid())
        rule.duration = duration.toString();
    m_client.setCallerRule(rule, this, closingOn<api::Confirmation>([this, rule](const auto& change) {
                               emit saved(rule, change);
                           }));
}

} // namespace waypost::ui
