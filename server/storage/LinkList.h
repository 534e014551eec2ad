#pragma once

#include "server/api/LinkTypes.h"
#include "server/storage/Sql.h"

// Lists and searches of links.
namespace waypost::storage::links {

// Where a link stands in an order: its creation time or its clicks, and its id. Lists descend.
using Rank = std::pair<qint64, qint64>;
Rank rankOf(const Link& link, api::LinkOrder order);

struct Filter {
    QString text;
    QString tag;
    std::optional<qint64> linkId;
    std::optional<LinkStatus> status;
    std::optional<qint64> ownerId;
    std::optional<std::string> domain;
    std::optional<qint64> readerId; // the text is not sought in protected destinations of others
    api::LinkOrder order{};
    std::optional<Rank> below; // where the previous page ended
    int limit = 0;
};

Result<std::vector<Link>> list(Sql& sql, const Filter& filter, Time now);

} // namespace waypost::storage::links
