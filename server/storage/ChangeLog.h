#pragma once

#include "server/base/Names.h"
#include "server/domain/Resolution.h"
#include "server/storage/Sql.h"

// What writes have made wrong in the nodes' memory, in commit order.
namespace waypost::storage::changes {

enum class Kind : std::uint8_t {
    Link,       // the subject is its cache key
    Flush,      // of every tier
    FlushLocal, // the subject is a node's id, or empty for all
    Keys,
    Controls,
    Reset,    // the subject is the id of a limiter's bucket
    Trace,    // asks each node what it holds for a link, named by the subject
    Absences, // any code that did not exist may do so now
};

inline QStringList namesOf(Kind /*tag*/) {
    return {"link", "flush", "flush_local", "keys", "controls", "reset", "trace", "absences"};
}

struct Change {
    Kind kind{};
    std::string subject;
    Position position;
};

// From one snapshot.
struct Tail {
    Position head;
    std::vector<Change> changes;
};

Result<Position> head(Sql& sql);
Result<Change> append(Sql& sql, Kind kind, const std::string& subject, Time now);
Result<Tail> after(Sql& sql, qint64 number, int limit);

// For a subject that should not outlast its announcement.
Result<void> blankSubject(Sql& sql, const Change& change);

// A node that starts reads this much of the log's past, so that it can trust what Redis already holds.
inline constexpr qint64 recalled = 30'000;
// Removes a batch of older changes, but never the ones recalled, and says how many.
Result<qint64> prune(Sql& sql, Time before);

// Makes every stamp worthless. Epochs count from the calendar, so that a restored database repeats none.
Result<void> beginEpoch(Sql& sql, qint64 atLeast);
// Connection::lineage() when the epoch began.
Result<QByteArray> lineage(Sql& sql);
Result<void> setLineage(Sql& sql, const QByteArray& lineage);

} // namespace waypost::storage::changes
