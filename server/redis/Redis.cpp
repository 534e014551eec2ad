#include "server/redis/Redis.h"

#include <future>

namespace waypost::redis {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t queueLimit = 8192;

} // namespace

Redis::Redis(RedisUrl url, const QString& name, Gauge& up, const Clock& clock, Logger& log)
    : m_url(std::move(url)), m_health(name, up, clock, log) {
    m_thread.emplace("redis", [this] { return work(); });
}

Redis::~Redis() {
    stop();
}

void Redis::stop() {
    {
        const std::scoped_lock lock(m_mutex);
        m_stopped = true;
    }
    m_thread.reset();
    for (const Queued& queued : std::exchange(m_queue, {}))
        if (queued.done) queued.done(fail(unusable(m_url, "the server is stopping")));
}

void Redis::setInstallation(const QByteArray& id) {
    const std::scoped_lock lock(m_mutex);
    m_prefix = "waypost:" + id + ':';
}

QByteArray Redis::key(const QByteArray& name) const {
    const std::scoped_lock lock(m_mutex);
    return m_prefix + name;
}

void Redis::send(Command command, Done done) {
    Result<void> admitted = m_health.check();
    if (admitted) {
        const std::scoped_lock lock(m_mutex);
        // Commands that nobody waits for leave room for those that somebody does.
        if (!m_stopped && m_queue.size() < (done ? queueLimit : queueLimit / 2)) {
            m_queue.push_back({std::move(command), std::move(done)});
            if (m_queue.size() == 1) m_thread->wake();
            return;
        }
        admitted = fail(unusable(m_url, "too many commands are waiting for it"));
    }
    if (done) done(fail(admitted.error()));
}

Result<Reply> Redis::call(Command command, Duration patience) {
    const auto promise = std::make_shared<std::promise<Result<Reply>>>();
    auto reply = promise->get_future();
    send(std::move(command), [promise](Result<Reply> outcome) { promise->set_value(std::move(outcome)); });
    if (reply.wait_for(patience) == std::future_status::ready) return reply.get();
    return fail(unusable(m_url, QString("it did not answer within %1 ms").arg(patience.count())));
}

Duration Redis::work() {
    if (m_nextProbe.hasExpired()) probe();
    std::unique_lock lock(m_mutex);
    const std::vector<Queued> batch = std::exchange(m_queue, {});
    lock.unlock();
    if (!batch.empty()) run(batch);
    return Duration(m_nextProbe.remainingTime());
}

// It writes from a script, as the real work does, so that it also shows a Redis that is full or
// read-only, or a user who lacks a right.
void Redis::probe() {
    static const Script script{"return redis.call('SET', KEYS[1], 1, 'PX', 5000)"};
    const Command command{{"1", key("probe")}, &script};
    Result<void> opened;
    if (!m_wire) opened = m_wire.emplace(m_url).open();
    if (!opened) {
        m_wire.reset();
        m_health.report(Health::Work::Reading, opened);
    } else if (auto replies = exchange({&command})) {
        m_health.report(Health::Work::Writing, unlessRefused(std::move(replies->front())));
    }
    m_nextProbe.setRemainingTime(m_wire ? 1000ms : 250ms);
}

Result<std::vector<Reply>> Redis::exchange(const std::vector<const Command*>& commands) {
    WAYPOST_CHECK(m_wire ? Result<void>() : m_health.check());
    auto replies = m_wire->exchange(commands);
    m_health.report(Health::Work::Reading, replies);
    if (!replies) {
        m_wire.reset();
        m_nextProbe.setRemainingTime(0);
    }
    return replies;
}

void Redis::run(const std::vector<Queued>& batch) {
    std::vector<const Command*> commands;
    commands.reserve(batch.size());
    for (const Queued& queued : batch) commands.push_back(&queued.command);
    auto replies = exchange(commands);
    for (std::size_t i = 0; i < batch.size(); ++i)
        if (batch[i].done)
            batch[i].done(replies ? unlessRefused(std::move((*replies)[i])) : fail(replies.error()));
}

Result<Reply> Redis::unlessRefused(Reply reply) const {
    if (reply.type != Reply::Type::Error) return reply;
    return fail(unusable(m_url, QString::fromUtf8(reply.text).section(" script: ", 0, 0)));
}

} // namespace waypost::redis
