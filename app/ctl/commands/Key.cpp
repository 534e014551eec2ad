#include "app/ctl/AccountArgument.h"
#include "app/ctl/Cells.h"
#include "app/ctl/Confirmation.h"
#include "app/ctl/Listing.h"
#include "app/ctl/commands/Commands.h"

namespace waypost::ctl {
namespace {

struct KeyOptions {
    std::optional<QString> account;
    QString key; // a new one's name, or an old one's ID

    void declare(const Syntax& syntax) {
        syntax.option("--account", "ACCOUNT", account, "Whose keys, by ID or name [your own]");
    }
};

Result<void> createKey(Session& session, const KeyOptions& options) {
    const api::CreateKey request{options.key.isEmpty() ? std::nullopt : std::optional(options.key)};
    WAYPOST_TRY(const Client::AccountId account, accountIn(session, options.account));
    WAYPOST_TRY(const api::Key key, session.call<api::Key>(&Client::createKey, account, request));
    Output& output = session.output();
    output.result(key, [&] {
        output.line(textCell(key.key.value));
        output.note(QString("This is key %1. Keep it now: it is not shown again.").arg(key.id));
    });
    return {};
}

QStringList rowOf(const api::Key& key) {
    return {countCell(key.id), timeCell(key.createdAt), timeCell(key.lastUsedAt), timeCell(key.revokedAt),
            textCell(key.name)};
}

Result<void> listKeys(Session& session, const KeyOptions& options) {
    WAYPOST_TRY(const Client::AccountId account, accountIn(session, options.account));
    const Listing<api::Key> listing{.headings = {"ID", "CREATED", "LAST USED", "REVOKED", "NAME"},
                                    .row = rowOf,
                                    .whenEmpty = "There are no keys.",
                                    .fetch = [&](const QString& cursor) {
                                        return session.call<api::Page<api::Key>>(&Client::listKeys, account,
                                                                                 cursor);
                                    }};
    return listing.print(session.output());
}

Result<void> revokeKey(Session& session, const KeyOptions& options) {
    const qint64 id = options.key.toLongLong();
    // What was typed is not repeated, as it may be the key itself.
    if (id <= 0) return wrongUsage("A key's ID is the number that \"waypostctl key list\" shows.");
    WAYPOST_TRY(const Client::AccountId account, accountIn(session, options.account));
    WAYPOST_TRY(const auto key, session.call<api::RevokedKey>(&Client::revokeKey, account, id));
    if (session.output().wantsJson()) session.output().write(api::toJson(key) + '\n');
    reportConfirmation(session.output(), "Revoked key " + countCell(key.id), key.confirmation);
    return {};
}

} // namespace

void addKey(const Syntax& parent) {
    const Syntax key = parent.group("key", "Manage API keys");

    auto [creating, created] = key.command("create", "Make a key, and show it this once", createKey);
    creating.optionalArgument("NAME", created.key, "What the key is for");
    created.declare(creating);

    auto [listing, listed] = key.command("list", "List keys, without their secrets", listKeys);
    listed.declare(listing);

    auto [revoking, revoked] = key.command("revoke", "Make a key stop working", revokeKey);
    revoking.argument("ID", revoked.key, "The key's number");
    revoked.declare(revoking);
}

} // namespace waypost::ctl
