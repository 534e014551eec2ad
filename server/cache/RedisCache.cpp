#include "server/cache/RedisCache.h"

#include "server/base/Bytes.h"
#include "server/cache/LocalCache.h"

namespace waypost {
namespace {

using namespace std::chrono_literals;

// A visitor waits no longer than this for Redis before the database is asked.
constexpr Duration patience = 250ms;
constexpr Duration lockLifetime = 500ms;

// "EPOCH NUMBER", then a line for each link. Neither a code nor a destination holds white space.
// Nodes of two versions meet during an upgrade, so another layout needs another count of words.
QByteArray encode(const Resolution& value) {
    const auto number = [](qint64 n) { return QByteArray::number(n); };
    QByteArrayList lines{number(value.stamp.epoch) + ' ' + number(value.stamp.number)};
    for (const Redirect& link : value.links)
        lines << QByteArrayList{toBytes(link.code.utf8()),
                                toBytes(link.destination),
                                link.passwordHash,
                                number(link.linkId),
                                number(link.version),
                                link.expiresAt ? number(toMs(*link.expiresAt)) : QByteArray(),
                                number(link.httpStatus),
                                number(link.isAlias),
                                number(link.isStrict),
                                number(link.forwardsQuery),
                                number(link.isLimited),
                                number(link.isUsedUp)}
                     .join(' ');
    return lines.join('\n');
}

std::optional<Resolution> decode(const QByteArray& text) {
    QByteArrayList lines = text.split('\n');
    const QByteArrayList stamp = lines.takeFirst().split(' ');
    if (stamp.size() != 2 || lines.isEmpty()) return std::nullopt;
    Resolution value{.stamp = {stamp[0].toLongLong(), stamp[1].toLongLong()}};
    for (const QByteArray& line : std::as_const(lines)) {
        const QByteArrayList words = line.split(' ');
        if (words.size() != 12) return std::nullopt;
        value.links.push_back(
            {Code::trusted(words[0].toStdString()), words[1].toStdString(), words[2], words[3].toLongLong(),
             words[4].toLongLong(),
             words[5].isEmpty() ? std::nullopt : std::optional(timeFromMs(words[5].toLongLong())),
             words[6].toInt(), words[7] == "1", words[8] == "1", words[9] == "1", words[10] == "1",
             words[11] == "1"});
    }
    return value;
}

} // namespace

redis::Command RedisCache::command(const redis::Script& script, const std::string& key,
                                   const QByteArrayList& arguments) const {
    return {QByteArrayList{"2", m_redis.key("link:" + toBytes(key)), m_redis.key("lock:" + toBytes(key))} +
                arguments,
            &script};
}

Result<RedisCache::Found> RedisCache::find(const std::string& key, Duration lockTime) {
    static const redis::Script script{R"(
        local value = redis.call('GET', KEYS[1])
        if value then return {value, 0, redis.call('PTTL', KEYS[1])} end
        local locked = ARGV[1] ~= '0' and redis.call('SET', KEYS[2], 1, 'NX', 'PX', ARGV[1])
        return {'', locked and 1 or 0, 0})"};
    WAYPOST_TRY(redis::Reply reply,
                m_redis.call(command(script, key, {QByteArray::number(lockTime.count())}), patience));
    reply.items.resize(3);
    Found found{decode(reply.items[0].text), reply.items[1].integer == 1, Duration(reply.items[2].integer)};
    // Nobody is fetching what is there but unreadable.
    if (!found.value && !reply.items[0].text.isEmpty()) found.locked = true;
    return found;
}

Result<RedisCache::Found> RedisCache::findOrLock(const std::string& key) {
    return find(key, lockLifetime);
}

Result<RedisCache::Found> RedisCache::peek(const std::string& key) {
    return find(key, Duration::zero());
}

void RedisCache::put(const std::string& key, const Resolution& value) {
    static const redis::Script script{R"(
        redis.call('DEL', KEYS[2])
        local function stamp(value)
            local epoch, number = string.match(value or '', '^(%d+) (%d+)\n')
            return tonumber(epoch), tonumber(number)
        end
        local oldEpoch, oldNumber = stamp(redis.call('GET', KEYS[1]))
        local epoch, number = stamp(ARGV[1])
        if oldEpoch == epoch and oldNumber > number then return end
        redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2]))"};
    if (value.links.empty()) return;
    Duration lifetime = jittered(m_ttl);
    const Time now = m_clock.now();
    for (const Redirect& link : value.links)
        if (link.expiresAt > now) lifetime = std::min(lifetime, *link.expiresAt - now);
    m_redis.send(command(script, key, {encode(value), QByteArray::number(lifetime.count())}));
}

void RedisCache::unlock(const std::string& key) {
    m_redis.send({{"DEL", m_redis.key("lock:" + toBytes(key))}});
}

} // namespace waypost
