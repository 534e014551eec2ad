#pragma once

#include "server/storage/Sql.h"

// Narrows a search for any part of a code, title or destination down to a few links.
//
// Links are indexed by id, in blocks of 4,096. Every run of three bytes in a link's text is hashed to two
// of 1,024 buckets, and a block has a bitmap for each bucket that says which of its links are in it. A
// link can match only if it is in all of the search's buckets. A block without bitmaps is searched whole.
//
// SQLite's FTS5 and PostgreSQL's pg_trgm would do this job in two different ways, slow every create down,
// and keep the pieces of an erased destination until some later merge. Here a block is built in the
// background once it is full, and dropped in the transaction that changes one of its links.
namespace waypost::storage::search {

inline constexpr qint64 blockSize = 4096;

struct Block {
    Time newest; // no link of it was created later
    std::vector<qint64> linkIds;
};

// The links that may hold any of the texts, where the case of ASCII letters does not count.
// The block with the newest link comes first.
Result<std::vector<Block>> candidates(Sql& sql, const QByteArrayList& texts);

// A full block that has no bitmaps.
Result<std::optional<qint64>> nextToBuild(Sql& sql);
Result<void> build(Sql& sql, qint64 block);
Result<void> dropBlockOf(Sql& sql, qint64 linkId);

} // namespace waypost::storage::search
