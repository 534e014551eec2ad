#include "app/ctl/AccountArgument.h"
#include "app/ctl/Cells.h"
#include "app/ctl/Confirmation.h"
#include "app/ctl/Listing.h"
#include "app/ctl/commands/Commands.h"

namespace waypost::ctl {
namespace {

QString mailsCell(const api::Account& account) {
    QStringList mails;
    if (account.mailOnCreate) mails << "create";
    if (account.mailOnExpiry) mails << "expiry";
    if (account.mailOnAlert && account.role == Role::Admin) mails << "alert";
    return textCell(mails.join(u','));
}

QStringList headings() {
    return {"ID", "ROLE", "ENABLED", "MAILS", "EMAIL", "NAME"};
}

QStringList rowOf(const api::Account& account) {
    return {countCell(account.id), nameOf(account.role),    yesOrNo(!account.disabled),
            mailsCell(account),    textCell(account.email), account.name};
}

QString describe(const api::Account& account) {
    return "account " + countCell(account.id) + " (" + account.name + u')';
}

Result<void> list(Session& session) {
    const Listing<api::Account> listing{.headings = headings(),
                                        .row = rowOf,
                                        .whenEmpty = "There are no accounts.",
                                        .fetch = [&](const QString& cursor) {
                                            return session.call<api::Page<api::Account>>(
                                                &Client::listAccounts, cursor);
                                        }};
    return listing.print(session.output());
}

Result<void> showOwn(Session& session) {
    WAYPOST_TRY(const auto account, session.call<api::Account>(&Client::ownAccount));
    session.output().result(account, [&] {
        Table table(headings());
        table.add(rowOf(account));
        table.print(session.output());
    });
    return {};
}

// What both add and edit take.
struct AccountOptions {
    QString account;
    std::optional<QString> email;
    std::optional<QString> roleName;

    void declare(const Syntax& syntax) {
        syntax.option("--email", "ADDRESS", email, "Where its mail goes");
        syntax.choice("--role", namesOf(Role{}), roleName, "What it may do; a new account is a member");
    }

    [[nodiscard]] std::optional<Role> role() const { return fromName<Role>(roleName.value_or(QString())); }
};

Result<void> add(Session& session, const AccountOptions& options) {
    const api::CreateAccount request{options.account, options.email, options.role()};
    WAYPOST_TRY(const auto account, session.call<api::Account>(&Client::createAccount, request));
    Output& output = session.output();
    output.result(account, [&] {
        output.line("Added " + describe(account));
        output.note("Make it a key: waypostctl key create --account " + countCell(account.id));
    });
    return {};
}

Result<void> change(Session& session, const std::optional<QString>& typed, const QString& done,
                    const api::EditAccount& edit) {
    WAYPOST_TRY(const Client::AccountId id, accountIn(session, typed));
    WAYPOST_TRY(const auto changed, session.call<api::ChangedAccount>(&Client::editAccount, id, edit));
    if (session.output().wantsJson()) session.output().write(api::toJson(changed) + '\n');
    reportConfirmation(session.output(), done + u' ' + describe(changed), changed.confirmation);
    return {};
}

struct EditOptions : AccountOptions {
    std::optional<QString> name;
    bool noEmail = false;
};

Result<void> edit(Session& session, const EditOptions& options) {
    if (options.email && options.noEmail) return wrongUsage("Give --email or --no-email, not both.");
    const api::EditAccount request{
        options.name, {options.email || options.noEmail, options.email}, options.role()};
    if (!request.name && !request.email.given && !request.role)
        return wrongUsage("Say what to change. See \"waypostctl account edit --help\".");
    return change(session, options.account, "Edited", request);
}

Result<void> disable(Session& session, const QString& account) {
    return change(session, account, "Disabled", {.disabled = true});
}

Result<void> enable(Session& session, const QString& account) {
    return change(session, account, "Enabled", {.disabled = false});
}

struct MailOptions {
    std::optional<QString> account;
    std::optional<QString> create;
    std::optional<QString> expiry;
    std::optional<QString> alert;
};

std::optional<bool> isOn(const std::optional<QString>& choice) {
    return choice ? std::optional(*choice == "on") : std::nullopt;
}

Result<void> chooseMails(Session& session, const MailOptions& options) {
    if (!options.create && !options.expiry && !options.alert)
        return wrongUsage("Say what to change: --create, --expiry or --alert.");
    return change(session, options.account, "Chose the mails of",
                  {.mailOnCreate = isOn(options.create),
                   .mailOnExpiry = isOn(options.expiry),
                   .mailOnAlert = isOn(options.alert)});
}

void addMailChoices(const Syntax& parent) {
    const QStringList onOrOff{"on", "off"};
    auto [syntax, options] = parent.command("mail", "Choose which mails an account gets", chooseMails);
    syntax.option("--account", "ACCOUNT", options.account, "By ID or name [your own]");
    syntax.choice("--create", onOrOff, options.create, "When it has made a link");
    syntax.choice("--expiry", onOrOff, options.expiry, "Before one of its links expires");
    syntax.choice("--alert", onOrOff, options.alert, "When an alert is raised or cleared; for an admin");
}

} // namespace

void addAccount(const Syntax& parent) {
    const Syntax account = parent.group("account", "Manage the team");
    account.command("list", "List accounts", list);
    account.command("me", "Show the account that you act as", showOwn);

    auto [adding, added] = account.command("add", "Add an account", add);
    adding.argument("NAME", added.account, "What the team calls it");
    added.declare(adding);

    auto [editing, edited] = account.command("edit", "Change an account's name, address or role", edit);
    editing.argument("ACCOUNT", edited.account, accountHelp);
    editing.option("--name", "NAME", edited.name, "What the team calls it");
    edited.declare(editing);
    editing.flag("--no-email", edited.noEmail, "Remove its address");

    auto [disabling, disabled] = account.command("disable", "Make an account's keys stop working", disable);
    disabling.argument("ACCOUNT", disabled, accountHelp);

    auto [enabling, enabled] = account.command("enable", "Undo a disable", enable);
    enabling.argument("ACCOUNT", enabled, accountHelp);

    addMailChoices(account);
}

} // namespace waypost::ctl
