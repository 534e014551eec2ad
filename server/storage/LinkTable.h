#pragma once

#include "server/domain/Resolution.h"
#include "server/storage/Sql.h"

namespace waypost::storage::links {

// The links whose codes fold to the same letters, and the change log's position, from one snapshot.
struct Family {
    std::vector<Link> links;
    Position stamp;

    [[nodiscard]] Resolution resolution() const;
};

Result<Family> family(Sql& sql, const std::string& foldedCode);
Result<bool> any(Sql& sql);

// The owner's oldest working link there that has a generated code and no options.
Result<std::optional<Link>> findPlain(Sql& sql, qint64 ownerId, const QByteArray& destination);

struct Filter {
    QString text;
    std::optional<LinkStatus> status;
    std::optional<qint64> ownerId;
    // Where the previous page ended: a link's creation time and id.
    std::optional<std::pair<Time, qint64>> before;
    int limit = 0;
};

// Newest first.
Result<std::vector<Link>> list(Sql& sql, const Filter& filter, Time now);

// How far a link's expiry has been made known. A new expiry starts again.
enum class ExpiryStage : std::uint8_t { Ahead, Warned, Announced };

// A batch of those at that stage that expire by `until`, soonest first.
Result<std::vector<Link>> expiring(Sql& sql, ExpiryStage stage, Time until);
Result<void> setExpiryStage(Sql& sql, qint64 linkId, ExpiryStage stage);

// Returns the new link's id.
Result<qint64> insert(Sql& sql, const Link& link);
Result<void> update(Sql& sql, const Link& link);

} // namespace waypost::storage::links
