#pragma once

#include "server/api/LinkTypes.h"
#include "server/links/Site.h"

// What a request may put into a link. An error names the field at fault.
namespace waypost {

template <class T> Result<T> inField(const QString& field, Result<T> result) {
    if (!result) result.error().field = field;
    return result;
}

Result<QByteArray> parseDestination(const QString& text, const Site& site);

// A link without its id and owner, and without a code unless the request chose one.
// Neither of these sets the password: see hashOfPassword().
Result<Link> draftLink(const api::CreateLink& request, const Site& site, Time now);
Result<void> applyEdit(Link& link, const api::EditLink& edit, const Site& site, Time now);
// Empty for none. It is too slow to do in a transaction.
QByteArray hashOfPassword(const std::optional<QString>& password);
Result<void> checkPassword(const std::optional<QString>& password);

// An alias is taken if any code folds to its letters, and no code may fold onto an alias.
bool isFree(const Link& link, const std::vector<Link>& sameLetters);
tl::unexpected<Error> aliasTaken(const Code& code);

// For the audit trail. A new link has no `before`.
api::FieldChanges differences(const Link* before, const Link& after);

} // namespace waypost
