#include "ui/panels/limiter/RuleDialog.h"

#include "ui/kit/Banner.h"
#include "ui/kit/DropDown.h"

namespace waypost::ui {

RuleDialog::RuleDialog(Client& client, const QString& caller, api::RuleAction action, QWidget* parent)
    : Dialog("ruleDialog", tr("Block or exempt a caller"), parent), m_client(client),
      m_problem(new Banner("ruleProblem")), m_caller(new QLineEdit(caller)), m_action(new ChoiceBox),
      m_duration(new ChoiceBox), m_save(addButton("save", tr("Save"), "primary")) {
    m_caller->setPlaceholderText(tr("203.0.113.9, 10.0.0.0/8 or account:1"));
    m_action->addItems({tr("Block: answer it with 429"), tr("Exempt: no limit applies to it")});
    m_action->setCurrentIndex(static_cast<int>(action));
    m_duration->addItem(tr("15 minutes"), "15m");
    m_duration->addItem(tr("An hour"), "1h");
    m_duration->addItem(tr("A day"), "1d");
    m_duration->addItem(tr("A week"), "7d");
    m_duration->addItem(tr("Until it is removed"));
    m_duration->setCurrentIndex(1);

    body()->addWidget(m_problem);
    body()->addWidget(m_form.addTextField("key", tr("Address, range or account"), m_caller));
    body()->addWidget(m_form.addField("action", tr("Rule"), m_action));
    body()->addWidget(m_form.addField("duration", tr("For"), m_duration));
    m_save->setDefault(true);
    connect(m_save, &QPushButton::clicked, this, &RuleDialog::save);
    m_caller->setFocus();
}

void RuleDialog::save() {
    api::SetCallerRule rule{m_caller->text().trimmed(),
                            static_cast<api::RuleAction>(m_action->currentIndex())};
    if (const QVariant duration = m_duration->currentData(); duration.isValid())
        rule.duration = duration.toString();
    m_problem->hide();
    m_save->setEnabled(false);
    m_client.setCallerRule(rule, this, [this, rule](const Result<api::Confirmation>& change) {
        m_save->setEnabled(true);
        if (change) {
            emit saved(rule, *change);
            accept();
        } else if (!m_form.showError(change.error())) {
            m_problem->showMessage(Tone::Bad, change.error().detail);
        }
    });
}

} // namespace waypost::ui
