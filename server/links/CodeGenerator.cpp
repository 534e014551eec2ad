#include "server/links/CodeGenerator.h"

#include "server/base/Secrets.h"
#include "server/storage/InstallationTable.h"

namespace waypost {

Code replacementFor(const Code& taken, int attempt) {
    constexpr int longest = 11; // what 64 random bits fill
    const int length = static_cast<int>(taken.utf8().size()) + (attempt % 3 == 0 ? 1 : 0);
    return toBase62(randomNumber(), std::min(length, longest));
}

Result<qint64> CounterCodes::lease() {
    return m_database.write([this](storage::Sql& sql) {
        return storage::installation::leaseCodeNumbers(sql, rangeSize, m_clock.now());
    });
}

Result<qint64> CounterCodes::nextNumber() {
    const std::scoped_lock lock(m_mutex);
    if (m_next == m_end) {
        // A fetch that failed may have done so in an outage that is long over.
        const Result<qint64> fetched = m_nextRange.valid() ? m_nextRange.get() : fail(Error{});
        WAYPOST_TRY(m_next, fetched ? fetched : lease());
        m_end = m_next + rangeSize;
    }
    if (m_end - m_next == rangeSize / 2)
        m_nextRange = std::async(std::launch::async, [this] { return lease(); });
    return m_next++;
}

Result<Code> CounterCodes::next() {
    WAYPOST_TRY(const qint64 number, nextNumber());
    return m_permutation.sevenCharacters(number);
}

Result<Code> RandomCodes::next() {
    return toBase62(randomNumber(), 7);
}

// Time and sequence are one number that only grows. So a full millisecond borrows from the next,
// and when the clock steps back, codes go on from where they were.
Result<Code> SnowflakeCodes::next() {
    constexpr int sequenceBits = 14;
    constexpr int nodeBits = 8;
    constexpr Time origin = std::chrono::sys_days(std::chrono::year(2025) / 1 / 1);
    const std::scoped_lock lock(m_mutex);
    m_last = std::max<qint64>(m_last + 1, (m_clock.now() - origin).count() * (1 << sequenceBits));
    const auto last = static_cast<quint64>(m_last);
    const quint64 timeAndNode = ((last >> sequenceBits) << nodeBits) | m_node;
    return m_permutation.elevenCharacters((timeAndNode << sequenceBits) |
                                          (last & ((1U << sequenceBits) - 1)));
}

} // namespace waypost
