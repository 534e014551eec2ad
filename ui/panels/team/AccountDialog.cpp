#include "ui/panels/team/AccountDialog.h"

#include "ui/kit/CheckBox.h"
#include "ui/kit/DropDown.h"
#include "ui/kit/Label.h"
#include "ui/models/TeamText.h"

namespace waypost::ui {

AccountDialog::AccountDialog(Client& client, const std::optional<api::Account>& existing, QWidget* parent)
    : FormDialog("accountDialog", existing ? tr("Edit the account") : tr("Add an account"),
                 existing ? tr("Save") : tr("Add"), parent),
      m_name(new QLineEdit), m_email(new QLineEdit), m_role(new ChoiceBox) {
    const api::Account shown = existing.value_or(api::Account{.role = Role::Member});
    m_name->setText(shown.name);
    m_email->setText(shown.email.value_or(QString()));
    m_email->setPlaceholderText(tr("Optional"));
    for (const Role each : TeamText::roles) m_role->addItem(TeamText::role(each));
    m_role->setCurrentIndex(static_cast<int>(shown.role));
    auto* meaning = new Label(TeamText::meaning(role()), TextStyle::Caption);
    connect(m_role, &QComboBox::currentIndexChanged, this,
            [this, meaning] { meaning->setText(TeamText::meaning(role())); });

    body()->addWidget(form().addTextField("name", tr("Name"), m_name));
    body()->addWidget(form().addTextField("email", tr("Mail address"), m_email));
    auto* roleLines = column(nullptr, spacing::tight);
    roleLines->addWidget(form().addField("role", tr("Role"), m_role));
    roleLines->addWidget(meaning);
    body()->addLayout(roleLines);
    if (existing) addMailChoices(*existing);
    m_name->setFocus();

    connect(this, &FormDialog::submitted, this, [this, &client, existing] {
        if (existing)
            client.editAccount(
                existing->id, changesTo(*existing), this,
                closingOn<api::ChangedAccount>([this](const auto& account) { emit edited(account); }));
        else
            client.createAccount(
                {m_name->text().trimmed(), email(), role()}, this,
                closingOn<api::Account>([this](const auto& account) { emit added(account); }));
    });
}

void AccountDialog::addMailChoices(const api::Account& account) {
    auto* choices = new QWidget;
    auto* lines = column(choices, 0);
    const auto add = [lines](const QString& name, const QString& text, bool checked) {
        auto* box = new CheckBox(text);
        box->setObjectName(name);
        box->setChecked(checked);
        lines->addWidget(box);
        return box;
    };
    m_onCreate = add("mailOnCreate", tr("A confirmation of each new link of theirs"), account.mailOnCreate);
    m_onExpiry = add("mailOnExpiry", tr("A notice before a link of theirs expires"), account.mailOnExpiry);
    m_onAlert = add("mailOnAlert", tr("Alerts, if they are an admin"), account.mailOnAlert);
    body()->addWidget(form().addField("mails", tr("Mail them"), choices));
}

Role AccountDialog::role() const {
    return static_cast<Role>(m_role->currentIndex());
}

std::optional<QString> AccountDialog::email() const {
    const QString typed = m_email->text().trimmed();
    return typed.isEmpty() ? std::nullopt : std::optional(typed);
}

// Only what was changed here, so that someone else's change to another field stays.
api::EditAccount AccountDialog::changesTo(const api::Account& account) const {
    const auto ifNew = [](const auto& now, const auto& before) {
        return now == before ? std::nullopt : std::optional(now);
    };
    return {.name = ifNew(m_name->text().trimmed(), account.name),
            .email = {email() != account.email, email()},
            .role = ifNew(role(), account.role),
            .mailOnCreate = ifNew(m_onCreate->isChecked(), account.mailOnCreate),
            .mailOnExpiry = ifNew(m_onExpiry->isChecked(), account.mailOnExpiry),
            .mailOnAlert = ifNew(m_onAlert->isChecked(), account.mailOnAlert)};
}

} // namespace waypost::ui
