#include "app/ctl/Cells.h"
#include "app/ctl/Listing.h"
#include "app/ctl/commands/Commands.h"

namespace waypost::ctl {
namespace {

Result<void> createKey(Session& session, const QString& name) {
    const api::CreateKey request{name.isEmpty() ? std::nullopt : std::optional(name)};
    WAYPOST_TRY(const api::Key key, session.call<api::Key>(&Client::createKey, std::nullopt, request));
    Output& output = session.output();
    output.result(key, [&] {
        output.line(textCell(key.key.value));
        output.note(QString("This is key %1. Keep it now: it is not shown again.").arg(key.id));
    });
    return {};
}

QStringList rowOf(const api::Key& key) {
    return {countCell(key.id), timeCell(key.createdAt), timeCell(key.revokedAt), textCell(key.name)};
}

Result<void> listKeys(Session& session) {
    const Listing<api::Key> listing{.headings = {"ID", "CREATED", "REVOKED", "NAME"},
                                    .row = rowOf,
                                    .whenEmpty = "There are no keys.",
                                    .fetch = [&](const QString& cursor) {
                                        return session.call<api::Page<api::Key>>(&Client::listKeys,
                                                                                 std::nullopt, cursor);
                                    }};
    return listing.print(session.output());
}

Result<void> revokeKey(Session& session, const QString& typed) {
    const qint64 id = typed.toLongLong();
    // What was typed is not repeated, as it may be the key itself.
    if (id <= 0) return wrongUsage("A key's ID is the number that \"waypostctl key list\" shows.");
    WAYPOST_TRY(const auto key, session.call<api::RevokedKey>(&Client::revokeKey, std::nullopt, id));
    session.output().result(key, [&] { session.output().line("Revoked key " + countCell(key.id)); });
    return {};
}

} // namespace

void addKey(const Syntax& parent) {
    const Syntax key = parent.group("key", "Manage the API keys of your account");

    auto [create, name] = key.command("create", "Make a key, and show it this once", createKey);
    create.optionalArgument("NAME", name, "What the key is for");

    key.command("list", "List keys, without their secrets", listKeys);

    auto [revoke, id] = key.command("revoke", "Make a key stop working", revokeKey);
    revoke.argument("ID", id, "The key's number");
}

} // namespace waypost::ctl
