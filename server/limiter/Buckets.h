#pragma once

#include "server/api/LimiterTypes.h"
#include "server/limiter/Algorithms.h"

namespace waypost::limiting {

struct BucketName {
    api::Policy policy{};
    QString caller;

    [[nodiscard]] QByteArray text() const { return (nameOf(policy) + u':' + caller).toUtf8(); }
    // For the change log, which holds no address.
    [[nodiscard]] quint64 id() const;
};

// Where allowances are counted. Safe from any thread.
class Buckets {
public:
    using Done = std::function<void(Result<Verdict>)>;

    Buckets() = default;
    virtual ~Buckets() = default;
    Q_DISABLE_COPY_MOVE(Buckets)

    // Never waits. `done` runs now or later, on any thread.
    virtual void take(const BucketName& name, Rate rate, qint64 cost, Done done) = 0;
    // Up to a thousand of the buckets that are not whole, those furthest from it first. It may wait.
    virtual Result<std::vector<BucketName>> live() = 0;
};

} // namespace waypost::limiting
