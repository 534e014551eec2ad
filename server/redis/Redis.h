#pragma once

#include "server/base/Health.h"
#include "server/base/Ticker.h"
#include "server/redis/Wire.h"

namespace waypost::redis {

// A Redis server, for any thread. Commands join a bounded queue, and one thread sends all that are
// waiting in one round trip on one connection, which under load beats a pool of connections.
//
// When the connection fails, the breaker opens: commands fail at once until a probe gets through.
class Redis {
public:
    using Done = std::function<void(Result<Reply>)>;

    Redis(RedisUrl url, const QString& name, Gauge& up, const Clock& clock, Logger& log);
    ~Redis();
    Q_DISABLE_COPY_MOVE(Redis)

    // Never waits. `done` runs once, now or on Redis's thread, and must not wait either.
    void send(Command command, Done done = {});
    // Gives up after `patience`, though the command may still run.
    Result<Reply> call(Command command, Duration patience);
    // Fails what is queued, and all that comes later.
    void stop();

    // Each installation's keys are apart, so that several can share a server.
    void setInstallation(const QByteArray& id);
    [[nodiscard]] QByteArray key(const QByteArray& name) const;

    [[nodiscard]] const RedisUrl& url() const { return m_url; }
    [[nodiscard]] const Health& health() const { return m_health; }

private:
    struct Queued {
        Command command;
        Done done;
    };

    Duration work();
    void probe();
    void run(const std::vector<Queued>& batch);
    Result<std::vector<Reply>> exchange(const std::vector<const Command*>& commands);
    [[nodiscard]] Result<Reply> unlessRefused(Reply reply) const;

    RedisUrl m_url;
    Health m_health;

    mutable std::mutex m_mutex;
    QByteArray m_prefix = "waypost:";
    std::vector<Queued> m_queue;
    bool m_stopped = false;

    std::optional<Wire> m_wire;
    QDeadlineTimer m_nextProbe{0};
    std::optional<Ticker> m_thread;
};

} // namespace waypost::redis
