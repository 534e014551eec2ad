#include "app/ctl/AccountArgument.h"

namespace waypost::ctl {
namespace {

bool isNamed(const api::Account& account, const QString& name) {
    return account.name.compare(name, Qt::CaseInsensitive) == 0;
}

Result<QList<qint64>> idsNamed(Session& session, const QString& name) {
    QList<qint64> ids;
    for (std::optional<QString> cursor = QString(); cursor;) {
        WAYPOST_TRY(const auto page, session.call<api::Page<api::Account>>(&Client::listAccounts, *cursor));
        for (const api::Account& account : page.items)
            if (isNamed(account, name)) ids.prepend(account.id);
        cursor = page.nextCursor;
    }
    return ids;
}

} // namespace

Result<Client::AccountId> accountIn(Session& session, const std::optional<QString>& typed) {
    if (!typed) return Client::AccountId();
    const QString name = typed->trimmed();
    // An unset shell variable must not come to mean the caller's own account.
    if (name.isEmpty()) return wrongUsage("Give an account's ID or name.");
    if (const qint64 id = name.toLongLong(); id > 0) return id;

    const auto ids = idsNamed(session, name);
    if (!ids && ids.error().kind == ErrorKind::Forbidden) {
        // Only an admin can list accounts, but anyone may name their own.
        WAYPOST_TRY(const auto own, session.call<api::Account>(&Client::ownAccount));
        if (isNamed(own, name)) return own.id;
    }
    WAYPOST_CHECK(ids);
    if (ids->size() == 1) return ids->first();
    if (ids->isEmpty())
        return fail(ErrorKind::NotFound, "account_not_found", "No account is named \"" + name + "\".");
    QStringList numbers;
    for (const qint64 id : *ids) numbers << QString::number(id);
    return fail(ErrorKind::Conflict, "ambiguous_name",
                "Several accounts are named \"" + name + "\". Give an ID: " + numbers.join(", ") + u'.');
}

} // namespace waypost::ctl
