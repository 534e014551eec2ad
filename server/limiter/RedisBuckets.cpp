#include "server/limiter/RedisBuckets.h"

namespace waypost::limiting {
namespace {

constexpr std::chrono::seconds patience{1};

} // namespace

// Each algorithm has its own keys, since each keeps another kind of value.
QByteArray RedisBuckets::keyOf(const QByteArray& name) const {
    return m_redis.key("limit:" + nameOf(m_algorithm).toUtf8() + ':' + name);
}

void RedisBuckets::take(const BucketName& name, Rate rate, qint64 cost, Done done) {
    const auto verdictOf = [](redis::Reply reply) {
        reply.items.resize(4);
        return Verdict{reply.items[0].integer, reply.items[1].integer, Duration(reply.items[2].integer),
                       Duration(reply.items[3].integer)};
    };
    m_redis.send({{"2", keyOf(name.text()), keyOf("live"), QByteArray::number(rate.count),
                   QByteArray::number(rate.period.count()), QByteArray::number(cost), name.text()},
                  &scriptOf(m_algorithm)},
                 [verdictOf, done = std::move(done)](Result<redis::Reply> reply) {
                     done(std::move(reply).map(verdictOf));
                 });
}

Result<std::vector<BucketName>> RedisBuckets::live() {
    WAYPOST_TRY(const redis::Reply reply, m_redis.call({{"ZREVRANGE", keyOf("live"), "0", "-1"}}, patience));
    std::vector<BucketName> names;
    for (const redis::Reply& item : reply.items) {
        const QString text = QString::fromUtf8(item.text);
        if (const auto policy = fromName<api::Policy>(text.section(u':', 0, 0)))
            names.push_back({*policy, text.section(u':', 1)});
    }
    return names;
}

Result<void> RedisBuckets::reset(const BucketName& name) {
    WAYPOST_CHECK(m_redis.call({{"DEL", keyOf(name.text())}}, patience));
    return {};
}

} // namespace waypost::limiting
