#pragma once

#include "server/storage/Sql.h"

// How far PostgreSQL's write-ahead log has got, on a primary and on a replica. Places are in bytes.
namespace waypost::storage::wal {

struct Beat {
    Time at; // by the primary's clock
    qint64 flushed = 0;
};

// Rewrites the heartbeat row. The beat's commit lies before `flushed`.
Result<Beat> beat(Sql& primary);

struct Progress {
    Time heartbeat;
    // Each is empty where the server does not say.
    std::optional<qint64> written;
    std::optional<qint64> flushed;
    std::optional<qint64> replayed;
    QByteArray installation;
};

Result<Progress> progress(Sql& replica);

} // namespace waypost::storage::wal
