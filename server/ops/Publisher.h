#pragma once

#include "server/base/Ticker.h"
#include "server/ops/OwnFigures.h"
#include "server/storage/Database.h"

namespace waypost {

// Writes this node's figures to the database each second. After an outage it fills in what was missed.
class Publisher {
public:
    Publisher(const OwnFigures& own, storage::Database& database, const Clock& clock);

private:
    Result<void> publish(storage::Sql& sql);

    const OwnFigures& m_own;
    const Clock& m_clock;
    Time m_next; // the first second that has yet to be written
    Duration m_tidyAt{};
    Ticker m_thread;
};

} // namespace waypost
