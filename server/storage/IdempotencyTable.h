#pragma once

#include "server/domain/Link.h"
#include "server/storage/Sql.h"

// What each create with an Idempotency-Key answered, so that a retry gets the same.
namespace waypost::storage::idempotency {

struct Key {
    qint64 accountId = 0;
    QByteArray text;
    QByteArray requestHash;
};

struct Record {
    std::size_t item = 0;   // its place in a batch
    QByteArray requestHash; // empty once the link has been erased, as is the answer
    LinkName name;
    bool reused = false;
    QByteArray answer;
};

Result<std::vector<Record>> find(Sql& sql, const Key& key);
Result<void> record(Sql& sql, const Key& key, const Record& record, qint64 linkId, Time now);
Result<void> eraseLink(Sql& sql, qint64 linkId);
// Removes a batch of older records, and says how many.
Result<qint64> prune(Sql& sql, Time before);

} // namespace waypost::storage::idempotency
