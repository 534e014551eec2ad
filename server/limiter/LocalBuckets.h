#pragma once

#include "server/base/Clock.h"
#include "server/limiter/Buckets.h"

#include <list>
#include <unordered_map>

namespace waypost::limiting {

// In this process, within a bound on memory. At the bound, the caller that has been quiet longest is
// forgotten, which lets it off early and harms nobody else.
class LocalBuckets final : public Buckets {
public:
    static constexpr std::size_t maxBytes = 16 << 20;

    LocalBuckets(LimitAlgorithm algorithm, const Clock& clock) : m_algorithm(algorithm), m_clock(clock) {}

    void take(const BucketName& name, Rate rate, qint64 cost, Done done) override;
    Result<std::vector<BucketName>> live() override;
    void reset(quint64 id);

private:
    struct Bucket {
        BucketName name;
        State state;
        Duration wholeAt{};
        std::size_t bytes = 0;
    };

    Verdict takeNow(const BucketName& name, Rate rate, qint64 cost);
    void erase(quint64 id);

    LimitAlgorithm m_algorithm;
    const Clock& m_clock;
    std::mutex m_mutex;
    std::list<Bucket> m_quietestFirst;
    std::unordered_map<quint64, std::list<Bucket>::iterator> m_byId;
    std::size_t m_bytes = 0;
};

} // namespace waypost::limiting
