#pragma once

#include "server/domain/Tally.h"
#include "server/storage/Sql.h"

#include <functional>
#include <map>

// Each link's total of clicks, and its tally for each hour or, further back, each day.
namespace waypost::storage::clicks {

inline constexpr qint64 allLinks = 0; // in place of a link's id

using Tallies = std::vector<std::pair<qint64, Tally>>; // by link id

struct Batch {
    QString nodeId;
    QByteArray run; // random for each start of the node, since its numbers start again
    qint64 number = 0;
    std::vector<std::pair<qint64, qint64>> counts; // link id and clicks, by id
    std::map<Time, Tallies> tallies;               // by hour
};

// Adds to the totals and tallies, unless this batch has been added before.
Result<void> add(Sql& sql, const Batch& batch);
Result<void> addToTotal(Sql& sql, qint64 linkId, qint64 count);

// Moves a batch of the tallies of hours before `before` into that of their day, and says how many.
Result<qint64> rollUp(Sql& sql, Time before);
Result<void> eraseLink(Sql& sql, qint64 linkId);

using Reader = std::function<void(Time start, std::string_view tally)>;
// The tallies of the periods that start from `from` and before `to`.
Result<void> readLink(Sql& sql, qint64 linkId, Time from, Time to, const Reader& read);
// `linkIds` are sorted.
Result<void> readLinks(Sql& sql, const std::vector<qint64>& linkIds, Time from, Time to, const Reader& read);

} // namespace waypost::storage::clicks
