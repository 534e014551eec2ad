#include "ui/panels/team/TeamPanel.h"

#include "ui/kit/EmptyState.h"
#include "ui/kit/Icons.h"
#include "ui/kit/Label.h"
#include "ui/kit/Refusal.h"
#include "ui/kit/RowView.h"
#include "ui/kit/Toast.h"
#include "ui/models/AllPages.h"
#include "ui/models/ConfirmationText.h"
#include "ui/models/TeamText.h"
#include "ui/panels/team/AccountDialog.h"
#include "ui/panels/team/KeyTable.h"

#include <QGridLayout>

namespace waypost::ui {
namespace {

using namespace std::chrono_literals;

QWidget* roleLegend() {
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(spacing::gap);
    grid->setColumnStretch(1, 1);
    for (const Role role : TeamText::roles) {
        grid->addWidget(new Label(TeamText::role(role)), static_cast<int>(role), 0);
        grid->addWidget(new Label(TeamText::meaning(role), TextStyle::Caption), static_cast<int>(role), 1);
    }
    auto* card = new Card({new Label(TeamPanel::tr("Roles"), TextStyle::Strong)}, RowView::cellPadding);
    card->body()->addLayout(grid);
    return card;
}

} // namespace

TeamPanel::TeamPanel(Client& client, bool isAdmin)
    : Panel("team", tr("Team"), icon("people")), m_client(client), m_isAdmin(isAdmin),
      m_problem(new Banner("problem")),
      m_accounts(new TableCard("accounts", tr("Accounts"), TeamText::accountColumns())),
      m_keys(new KeyTable(client)), m_toast(new Toast(this)),
      m_poller(this, 2s, [this](Poller::Ticket ticket) { ask(ticket); }) {
    setSubtitle(tr("Who may do what, and with which keys"));
    auto* grid = new QGridLayout;
    grid->setSpacing(spacing::gap);
    grid->addWidget(m_accounts, 0, 0, 2, 1);
    grid->addWidget(m_keys, 0, 1);
    grid->addWidget(roleLegend(), 1, 1);
    grid->setRowStretch(0, 1);
    grid->setColumnStretch(0, 5);
    grid->setColumnStretch(1, 3);
    for (TableCard* table : {m_accounts, static_cast<TableCard*>(m_keys)})
        table->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    body()->addWidget(m_problem);
    body()->addLayout(grid, 1);
    setFocusProxy(m_accounts->view());

    addAccountActions();
    addAction(QString())->setSeparator(true);
    addActions(m_keys->actions());
    connect(m_accounts, &TableCard::rowSelected, this,
            [this](const QString& id) { m_keys->setAccount(m_known.value(id)); });
    connect(m_keys, &KeyTable::finished, this,
            [this](Tone tone, const QString& text) { m_toast->pop(tone, text); });
}

void TeamPanel::setStale(bool stale) {
    m_accounts->setDisabled(stale);
    m_keys->setDisabled(stale);
}

void TeamPanel::addAccountActions() {
    m_accounts->addPlainAction("addAccount", icon("plus-lg"), tr("&Add an account…"), tr("Add…"),
                               [this] { addAccount(); });
    m_accounts->addRowAction({"editAccount", icon("pencil"), tr("&Edit the account…"), tr("Edit…"),
                              [this](const QString& id) { editAccount(m_known.value(id)); }});
    m_accounts->addRowAction({"disableAccount", icon("slash-circle", Tone::Bad), tr("&Disable the account…"),
                              tr("Disable…"), [this](const QString& id) { askToDisable(m_known.value(id)); },
                              [this](const QString& id) { return !m_known.value(id).disabled; }});
    m_accounts->addRowAction({"enableAccount", icon("check-lg"), tr("E&nable the account"), tr("Enable"),
                              [this](const QString& id) { setAccountDisabled(m_known.value(id), false); },
                              [this](const QString& id) { return m_known.value(id).disabled; }});
    addActions(m_accounts->actions());
    connect(m_accounts->view(), &RowView::doubleClicked, m_accounts->findChild<QAction*>("editAccount"),
            &QAction::trigger);
}

void TeamPanel::ask(Poller::Ticket ticket) {
    const auto take = [this, ticket](const Result<std::vector<api::Account>>& accounts) {
        if (m_poller.accept(ticket)) showAccounts(accounts);
    };
    if (m_isAdmin)
        fetchAccounts(m_client, this, take);
    else
        m_client.ownAccount(this, [take](const Result<api::Account>& own) {
            take(own.map([](const api::Account& account) { return std::vector{account}; }));
        });
}

void TeamPanel::showAccounts(const Result<std::vector<api::Account>>& accounts) {
    m_problem->hide();
    if (!accounts) {
        const Error& error = accounts.error();
        if (m_known.isEmpty()) {
            m_accounts->emptyState()->explain(iconOf(Tone::Warning), tr("The accounts can't be listed"),
                                              error.detail);
            m_accounts->setRows({});
        } else if (error.kind != ErrorKind::Unreachable) { // the window reports silence
            m_problem->showMessage(Tone::Bad, tr("This list may be out of date. %1").arg(error.detail));
        }
        return;
    }

    std::vector<api::Account> byName = *accounts;
    std::ranges::sort(byName, [](const auto& a, const auto& b) {
        return a.name.toCaseFolded().localeAwareCompare(b.name.toCaseFolded()) < 0;
    });
    QList<Row> rows;
    for (const api::Account& account : byName)
        m_known.insert(rows.emplaceBack(TeamText::row(account)).key, account);
    m_accounts->setRows(rows);
    m_accounts->setNote(Format::count(rows.size()));
    if (!m_wanted.isEmpty()) m_accounts->select(std::exchange(m_wanted, {}));
    if (const auto id = m_accounts->selectedKey())
        m_keys->setAccount(m_known.value(*id));
    else if (!rows.isEmpty())
        m_accounts->select(rows.first().key);
}

void TeamPanel::addAccount() {
    emit wantsToBeShown();
    auto* dialog = new AccountDialog(m_client, {}, this);
    connect(dialog, &AccountDialog::added, this, [this](const api::Account& account) {
        m_toast->pop(Tone::Good, tr("Added %1, who needs a key to get in.").arg(account.name));
        m_wanted = QString::number(account.id);
        m_poller.pollNow();
    });
    dialog->open();
}

void TeamPanel::editAccount(const api::Account& account) {
    auto* dialog = new AccountDialog(m_client, account, this);
    if (!m_isAdmin)
        for (const QString& field : QStringList{"name", "email", "role"})
            refuse(dialog->findChild<QWidget*>(field), tr("Only an admin can change this."));
    connect(dialog, &AccountDialog::edited, this, [this](const api::ChangedAccount& changed) {
        announce(tr("Saved %1.").arg(changed.name), changed);
    });
    dialog->open();
}

void TeamPanel::askToDisable(const api::Account& account) {
    auto* question =
        Dialog::confirm(this, tr("Disable %1?").arg(account.name),
                        tr("The account's keys stop working until you enable it again. Its links "
                           "go on redirecting."),
                        tr("Disable"));
    connect(question, &QDialog::accepted, this, [this, account] { setAccountDisabled(account, true); });
}

void TeamPanel::setAccountDisabled(const api::Account& account, bool disabled) {
    const QString done = (disabled ? tr("Disabled %1.") : tr("Enabled %1.")).arg(account.name);
    m_client.editAccount(account.id, {.disabled = disabled}, this,
                         [this, done](const Result<api::ChangedAccount>& change) { announce(done, change); });
}

void TeamPanel::announce(const QString& done, const Result<api::ChangedAccount>& change) {
    const auto [tone, text] =
        ConfirmationText::outcome(done, change.map([](const auto& it) { return it.confirmation; }));
    m_toast->pop(tone, text);
    m_poller.pollNow();
}

} // namespace waypost::ui
