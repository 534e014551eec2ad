#pragma once

#include "server/transfer/ImportTypes.h"

#include <stop_token>

namespace waypost::transfer {

// What a first reading of the whole file finds. Whatever would stop an import stops it here, before any
// link is made.
struct Survey {
    QString format;
    std::vector<Column> columns;
    qint64 rows = 0;
    std::optional<DateOrder> dateOrder;
    std::vector<Note> notes;
    std::optional<Error> obstacle;

    static Survey of(const ImportOptions& options, const std::stop_token& stop);
};

} // namespace waypost::transfer
