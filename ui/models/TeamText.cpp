#include "ui/models/TeamText.h"

#include "ui/kit/Format.h"

namespace waypost::ui {

QString TeamText::role(Role role) {
    if (role == Role::Admin) return tr("Admin");
    return role == Role::Member ? tr("Member") : tr("Viewer");
}

QString TeamText::meaning(Role role) {
    if (role == Role::Admin) return tr("Does everything");
    return role == Role::Member ? tr("Creates links, sees all, and changes their own")
                                : tr("Reads links and operations, and changes nothing");
}

QString TeamText::name(const api::Key& key) {
    return key.name.value_or(tr("Key %1").arg(key.id));
}

QString TeamText::mails(const api::Account& account) {
    QStringList kinds;
    if (account.mailOnCreate) kinds << tr("New links");
    if (account.mailOnExpiry) kinds << tr("Expiries");
    if (account.mailOnAlert && account.role == Role::Admin) kinds << tr("Alerts");
    return kinds.isEmpty() || !account.email ? tr("None") : kinds.join(" · ");
}

QList<Column> TeamText::accountColumns() {
    return {{tr("Account")}, {tr("Role"), 3.6}, {tr("Mail")}, {tr("State"), 5}};
}

Row TeamText::row(const api::Account& account) {
    return {
        QString::number(account.id),
        {Cell::strong(account.name, account.email.value_or(tr("No mail address"))),
         {.text = role(account.role), .tip = meaning(account.role)},
         {mails(account)},
         account.disabled ? Cell::pill(Tone::Bad, tr("Disabled")) : Cell::pill(Tone::Good, tr("Active"))}};
}

QList<Column> TeamText::keyColumns() {
    return {{tr("Key")}, {tr("Last used"), 4.6}, {tr("State"), 5}};
}

Row TeamText::row(const api::Key& key) {
    const Cell lastUse = key.lastUsedAt ? Cell{.text = Format::recent(*key.lastUsedAt),
                                               .tip = Format::dateAndTime(*key.lastUsedAt)}
                                        : Cell{tr("Never")};
    return {QString::number(key.id),
            {Cell::strong(name(key), tr("made %1").arg(Format::recent(key.createdAt))), lastUse,
             key.revokedAt ? Cell::pill(Tone::Bad, tr("Revoked"), Format::dateAndTime(*key.revokedAt))
                           : Cell::pill(Tone::Good, tr("Valid"))}};
}

} // namespace waypost::ui
