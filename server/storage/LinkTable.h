#pragma once

#include "server/domain/Resolution.h"
#include "server/storage/Sql.h"

namespace waypost::storage::links {

// The start of a statement on "links l" and "link_clicks c", and what its rows hold.
std::string selectLinks(std::string_view rest);
Link linkFrom(const Row& row);

// The links with one LinkName::key(), and the change log's position, from one snapshot.
struct Family {
    std::vector<Link> links;
    Position stamp;

    [[nodiscard]] Resolution resolution() const;
};

Result<Family> family(Sql& sql, const std::string& key);
// On any domain.
Result<std::vector<Link>> withFoldedCodes(Sql& sql, const std::vector<std::string>& codes);
Result<bool> any(Sql& sql);
// A batch in order of id.
Result<std::vector<Link>> after(Sql& sql, qint64 id);

// The owner's oldest working link on that domain and to that destination that is no alias and has no options.
Result<std::optional<Link>> findPlain(Sql& sql, const Link& like);
Result<std::optional<Link>> findImported(Sql& sql, qint64 importHash);

// How far a link's expiry has been made known. A new expiry starts again.
enum class ExpiryStage : std::uint8_t { Ahead, Warned, Announced };

// A batch of those at that stage that expire by `until`, soonest first.
Result<std::vector<Link>> expiring(Sql& sql, ExpiryStage stage, Time until);
Result<void> setExpiryStage(Sql& sql, qint64 linkId, ExpiryStage stage);

// Returns the new link's id. An expiry that has already passed is never announced.
Result<qint64> insert(Sql& sql, const Link& link, std::optional<qint64> importHash = {});
// An erase also wipes what other tables hold about the link.
Result<void> update(Sql& sql, const Link& before, const Link& link);

} // namespace waypost::storage::links
