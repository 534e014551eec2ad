#include "server/ops/Bulletin.h"

namespace waypost {

PackedReadings pack(const std::vector<Reading>& readings) {
    PackedReadings packed;
    for (const Reading& reading : readings) {
        if (reading.value == unknownLevel) continue;
        std::vector<qint64>& numbers = packed[reading.id];
        numbers.insert(numbers.end(), {reading.bucket, reading.value});
    }
    return packed;
}

std::vector<Reading> unpack(const PackedReadings& packed) {
    std::vector<Reading> readings;
    for (const auto& [id, numbers] : packed.asKeyValueRange())
        for (std::size_t i = 0; i + 1 < numbers.size(); i += 2)
            if (numbers[i] >= Reading::gauge && numbers[i] < Histogram::bucketCount)
                readings.push_back({id, static_cast<int>(numbers[i]), numbers[i + 1]});
    return readings;
}

} // namespace waypost
