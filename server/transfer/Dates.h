#pragma once

#include "server/transfer/ImportTypes.h"

#include <QHash>
#include <QTimeZone>

namespace waypost::transfer {

// What a date like 01/02/2024 tells about the order of its day and month.
enum class OrderClue : std::uint8_t { None, DayFirst, MonthFirst, Either };

OrderClue orderClueIn(QStringView text);

// Reads the usual spellings of a date, with or without a time, without QDateTime's parsers: they take one
// format at a time, and longer than all else that is done to a row.
class DateReader {
public:
    DateReader(std::optional<DateOrder> order, const QTimeZone& zone) : m_order(order), m_zone(zone) {}

    // An error's detail says what the text is not.
    Result<Time> read(const QString& text);
    [[nodiscard]] bool hasUsedZone() const { return m_hasUsedZone; }

private:
    Time fromLocal(Time local);

    std::optional<DateOrder> m_order;
    QTimeZone m_zone;
    QHash<qint64, Duration> m_offsets; // by day, for those on which the clocks don't change
    bool m_hasUsedZone = false;
};

} // namespace waypost::transfer
