#pragma once

#include "server/api/Json.h"

// Lists page by keyset: a cursor holds the sort keys of the last item given, so a page costs the
// same at any depth, and new items make none repeat.
namespace waypost::api {

QString makeCursor(const QList<qint64>& keys);
Result<QList<qint64>> parseCursor(const QString& cursor, qsizetype keyCount);
// For lists by falling id: the id that the next page is below. An empty cursor starts at the top.
Result<qint64> idBefore(const QString& cursor);

// `rows` holds one more than `limit` if there is a next page.
template <class Row>
auto pageOf(const std::vector<Row>& rows, int limit, const auto& present, const auto& keysOf) {
    Page<decltype(present(rows.front()))> page;
    const std::size_t count = std::min<std::size_t>(rows.size(), limit);
    for (std::size_t i = 0; i < count; ++i) page.items.push_back(present(rows[i]));
    if (count < rows.size()) page.nextCursor = makeCursor(keysOf(rows[count - 1]));
    return page;
}

} // namespace waypost::api
