#pragma once

#include "server/base/BackendUrls.h"
#include "server/redis/Command.h"

#include <QDeadlineTimer>
#include <QSet>

#include <memory>

class QSslSocket;
struct redisReader; // NOLINT(readability-identifier-naming)

namespace waypost::redis {

// One connection, for one thread. hiredis does the protocol, and Qt's socket the TLS and the
// deadlines, which Debian's hiredis lacks.
class Wire {
public:
    explicit Wire(RedisUrl url);
    ~Wire();
    Q_DISABLE_COPY_MOVE(Wire)

    Result<void> open();
    // One round trip for all. After a failure the connection is of no more use.
    Result<std::vector<Reply>> exchange(const std::vector<const Command*>& commands);

private:
    Result<void> logIn();
    void send(const Command& command);
    Result<Reply> receive(const QDeadlineTimer& deadline);
    [[nodiscard]] tl::unexpected<Error> failure(const QString& cause) const;

    RedisUrl m_url;
    std::unique_ptr<QSslSocket> m_socket;
    std::unique_ptr<redisReader, void (*)(redisReader*)> m_reader;
    QSet<const Script*> m_sentScripts;
};

Error unusable(const RedisUrl& url, const QString& cause);

} // namespace waypost::redis
