#include "ui/panels/team/KeyTable.h"

#include "ui/kit/EmptyState.h"
#include "ui/kit/FormDialog.h"
#include "ui/kit/Icons.h"
#include "ui/kit/Refusal.h"
#include "ui/kit/SecretDialog.h"
#include "ui/models/AllPages.h"
#include "ui/models/ConfirmationText.h"
#include "ui/models/TeamText.h"

namespace waypost::ui {

using namespace std::chrono_literals;

KeyTable::KeyTable(Client& client)
    : TableCard("keys", tr("Keys"), TeamText::keyColumns()), m_client(client),
      m_make(addPlainAction("makeKey", icon("key"), tr("Make a &key…"), tr("New…"), [this] { makeKey(); })),
      m_poller(this, 2s, [this](Poller::Ticket ticket) { ask(ticket); }) {
    m_make->setEnabled(false);
    addRowAction({"revokeKey", icon("slash-circle", Tone::Bad), tr("&Revoke the key…"), tr("Revoke…"),
                  [this](const QString& id) { revoke(m_keys.value(id)); },
                  [this](const QString& id) { return !m_keys.value(id).revokedAt; }});
    connect(emptyState(), &EmptyState::actionChosen, m_make, &QAction::trigger);
    connect(this, &KeyTable::finished, &m_poller, &Poller::pollNow);
}

void KeyTable::setAccount(const api::Account& account) {
    const bool isOther = !m_account || m_account->id != account.id;
    m_account = account;
    setNote(tr("of %1").arg(account.name));
    m_make->setEnabled(isVisible());
    if (!isOther) return;
    emptyState()->explain({}, {}, {});
    setRows({});
    m_poller.pollNow();
}

void KeyTable::showEvent(QShowEvent* event) {
    TableCard::showEvent(event);
    m_make->setEnabled(m_account.has_value());
}

void KeyTable::hideEvent(QHideEvent* event) {
    TableCard::hideEvent(event);
    m_make->setEnabled(false);
}

void KeyTable::ask(Poller::Ticket ticket) {
    if (!m_account) return;
    fetchAllPages<api::Key>(
        [this, id = m_account->id](const QString& cursor, auto next) {
            m_client.listKeys(id, cursor, this, std::move(next));
        },
        [this, ticket](const Result<std::vector<api::Key>>& keys) {
            if (m_poller.accept(ticket)) showKeys(keys);
        });
}

void KeyTable::showKeys(const Result<std::vector<api::Key>>& keys) {
    QList<Row> rows;
    m_keys.clear();
    if (keys) {
        for (const api::Key& key : *keys) m_keys.insert(rows.emplaceBack(TeamText::row(key)).key, key);
        emptyState()->explain(icon("key", Tone::Accent), tr("No keys yet"),
                              tr("A key lets this account use the API and waypostctl."),
                              refusalOf(m_make).isEmpty() ? tr("Make a key…") : QString());
    } else {
        emptyState()->explain(iconOf(Tone::Warning), tr("The keys can't be listed"), keys.error().detail);
    }
    setRows(rows);
}

void KeyTable::makeKey() {
    auto* dialog =
        new FormDialog("keyDialog", tr("Make a key for %1").arg(m_account->name), tr("Make the key"), this);
    auto* name = new QLineEdit;
    name->setPlaceholderText(tr("Optional: where it will be used"));
    dialog->body()->addWidget(dialog->form().addTextField("name", tr("Name"), name));
    const auto reveal = [this, holder = m_account->name](const api::Key& key) {
        m_poller.pollNow();
        (new SecretDialog(tr("The new key of %1").arg(holder),
                          tr("Whoever has it acts as this account. Waypost keeps only its hash."),
                          key.key.value.value_or(QString()), this))
            ->open();
    };
    connect(dialog, &FormDialog::submitted, this, [this, dialog, name, reveal, id = m_account->id] {
        const QString typed = name->text().trimmed();
        m_client.createKey(id, {typed.isEmpty() ? std::nullopt : std::optional(typed)}, dialog,
                           dialog->closingOn<api::Key>(reveal));
    });
    name->setFocus();
    dialog->open();
}

void KeyTable::revoke(const api::Key& key) {
    const QString name = TeamText::name(key);
    auto* question =
        Dialog::confirm(this, tr("Revoke “%1” of %2?").arg(name, m_account->name),
                        tr("Whatever uses this key is locked out. This can't be undone."), tr("Revoke"));
    connect(question, &QDialog::accepted, this, [this, name, account = m_account->id, id = key.id] {
        m_client.revokeKey(account, id, this, [this, name](const Result<api::RevokedKey>& revoked) {
            const auto [tone, text] = ConfirmationText::outcome(
                tr("Revoked “%1”.").arg(name), revoked.map([](const auto& it) { return it.confirmation; }));
            emit finished(tone, text);
        });
    });
}

} // namespace waypost::ui
