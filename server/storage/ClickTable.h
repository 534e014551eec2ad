#pragma once

#include "server/storage/Sql.h"

namespace waypost::storage::clicks {

struct Batch {
    QString nodeId;
    QByteArray run; // random for each start of the node, since its numbers start again
    qint64 number = 0;
    std::vector<std::pair<qint64, qint64>> counts; // link id and clicks, by id
};

// Adds to the links' totals, unless this batch has been added before.
Result<void> add(Sql& sql, const Batch& batch);

} // namespace waypost::storage::clicks
