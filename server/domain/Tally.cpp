#include "server/domain/Tally.h"

#include "server/base/Bytes.h"

#include <algorithm>

namespace waypost {

void Tally::addText(std::string_view stored) {
    forEachIn(stored, [this](std::string_view key, qint64 count) { add(std::string(key), count); });
}

void Tally::trim() {
    if (m_counts.size() <= namesKept) return;
    auto entries = m_counts.extract_sequence();
    std::ranges::sort(entries, {}, [](const auto& entry) {
        return std::tuple(entry.first[0], -entry.second, std::string_view(entry.first));
    });
    std::array<std::size_t, 256> names{};
    for (const auto& [key, count] : entries) {
        const bool isKept = key[0] == quarter || ++names[static_cast<unsigned char>(key[0])] <= namesKept;
        add(isKept ? key : key[0] + std::string(rest), count);
    }
}

QByteArray Tally::text() const {
    std::string lines;
    for (const auto& [key, count] : m_counts)
        lines.append(std::to_string(count)).append(1, ' ').append(key) += '\n';
    return toBytes(lines);
}

} // namespace waypost
