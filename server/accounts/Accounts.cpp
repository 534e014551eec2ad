#include "server/accounts/Accounts.h"

#include "server/api/Paging.h"
#include "server/storage/AccountTable.h"
#include "server/storage/AuditTable.h"

namespace waypost {
namespace {

using namespace storage;

Result<void> apply(Account& account, const api::EditAccount& edit) {
    if (edit.name) {
        account.name = parseTitle(*edit.name).value_or(QString());
        if (account.name.isEmpty() || account.name.size() > Account::maxNameLength)
            return fail(
                ErrorKind::Invalid, "invalid_name",
                QString("An account's name is one line of 1 to %1 characters.").arg(Account::maxNameLength),
                "name");
    }
    if (edit.email.given) {
        const QString typed = edit.email.value.value_or(QString()).trimmed();
        const auto address = typed.isEmpty() ? QString() : parseMailAddress(typed);
        if (!address) return fail(ErrorKind::Invalid, address.error().code, address.error().detail, "email");
        account.email = *address;
    }
    account.role = edit.role.value_or(account.role);
    account.isDisabled = edit.disabled.value_or(account.isDisabled);
    account.mailOnCreate = edit.mailOnCreate.value_or(account.mailOnCreate);
    account.mailOnExpiry = edit.mailOnExpiry.value_or(account.mailOnExpiry);
    account.mailOnAlert = edit.mailOnAlert.value_or(account.mailOnAlert);
    return {};
}

api::FieldChanges differences(const std::optional<Account>& before, const Account& after) {
    return api::changesBetween(
        before ? api::encode(api::Account::from(*before)) : QJsonValue(),
        api::encode(api::Account::from(after)),
        {"name", "email", "role", "disabled", "mail_on_create", "mail_on_expiry", "mail_on_alert"});
}

Result<void> keepAnAdmin(Sql& sql, const Account& changed) {
    if (changed.role == Role::Admin && !changed.isDisabled) return {};
    WAYPOST_TRY(const auto admins, accounts::enabledAdmins(sql));
    if (admins.size() != 1 || admins[0].id != changed.id) return {};
    return fail(ErrorKind::Conflict, "last_admin", "This is the last admin. Make another one first.");
}

QString actionFor(const Account& before, const Account& after) {
    if (before.isDisabled == after.isDisabled) return "account.updated";
    return after.isDisabled ? QString("account.disabled") : QString("account.enabled");
}

} // namespace

Result<api::Account> Accounts::create(const Account& actor, const api::CreateAccount& request) const {
    if (!request.name) return fail(ErrorKind::Invalid, "missing_field", "An account needs \"name\".", "name");
    Account account{.role = Role::Member, .createdAt = clock.now()};
    WAYPOST_CHECK(apply(account, {request.name, {true, request.email}, request.role}));

    const auto store = [&](Sql& sql) -> Result<void> {
        WAYPOST_TRY(account.id, accounts::insert(sql, account));
        return audit::record(sql, actor, account.createdAt, "account.created", account.name,
                             differences({}, account));
    };
    // Nodes keep the admins' addresses, for alerts.
    if (account.role == Role::Admin)
        WAYPOST_CHECK(announcer.commit(changes::Kind::Keys, {}, store));
    else
        WAYPOST_CHECK(database.write(store));
    return api::Account::from(account);
}

Result<api::Page<api::Account>> Accounts::list(int limit, const QString& cursor) const {
    WAYPOST_TRY(const qint64 beforeId, api::idBefore(cursor));
    WAYPOST_TRY(const auto found,
                database.lookUp([&](Sql& sql) { return accounts::list(sql, beforeId, limit + 1); }));
    return api::pageOf(found, limit, api::Account::from,
                       [](const Account& account) { return QList{account.id}; });
}

Result<api::Account> Accounts::show(qint64 id) const {
    return database.lookUp([&](Sql& sql) { return accounts::find(sql, id); }).map(api::Account::from);
}

Result<api::ChangedAccount> Accounts::edit(const Account& actor, qint64 id,
                                           const api::EditAccount& edit) const {
    if (actor.role != Role::Admin && (edit.name || edit.email.given || edit.role || edit.disabled))
        return fail(ErrorKind::Forbidden, "role_forbids",
                    "Only an admin can change an account's name, address, role or standing.");
    Account after;
    const auto transaction = [&](Sql& sql) -> Result<void> {
        WAYPOST_TRY(const Account before, accounts::find(sql, id));
        after = before;
        WAYPOST_CHECK(apply(after, edit));
        WAYPOST_CHECK(keepAnAdmin(sql, after));
        const api::FieldChanges changes = differences(before, after);
        if (changes.isEmpty()) return {};
        WAYPOST_CHECK(accounts::update(sql, after));
        return audit::record(sql, actor, clock.now(), actionFor(before, after), after.name, changes);
    };
    WAYPOST_TRY(const auto confirmation, announcer.commit(changes::Kind::Keys, {}, transaction));
    return api::ChangedAccount{api::Account::from(after), confirmation};
}

} // namespace waypost
