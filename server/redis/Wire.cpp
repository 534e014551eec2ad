#include "server/redis/Wire.h"

#include <QNetworkProxy>
#include <QSslConfiguration>
#include <QSslSocket>

#include <hiredis/hiredis.h>

#include <span>

namespace waypost::redis {
namespace {

constexpr int connectMs = 2000;
constexpr int answerMs = 1000;

Reply replyFrom(const redisReply& raw) {
    Reply reply{.integer = raw.integer, .text = QByteArray(raw.str, static_cast<qsizetype>(raw.len))};
    switch (raw.type) {
    case REDIS_REPLY_NIL: break;
    case REDIS_REPLY_INTEGER: reply.type = Reply::Type::Integer; break;
    case REDIS_REPLY_ARRAY: reply.type = Reply::Type::List; break;
    case REDIS_REPLY_ERROR: reply.type = Reply::Type::Error; break;
    default: reply.type = Reply::Type::Text;
    }
    for (const redisReply* item : std::span(raw.element, raw.elements))
        reply.items.push_back(replyFrom(*item));
    return reply;
}

} // namespace

Error unusable(const RedisUrl& url, const QString& cause) {
    return {ErrorKind::Unavailable, "redis_unavailable",
            "Redis at " + url.address() + " can't be used: " + (cause.endsWith(u'.') ? cause : cause + u'.')};
}

Wire::Wire(RedisUrl url)
    : m_url(std::move(url)), m_socket(std::make_unique<QSslSocket>()),
      m_reader(redisReaderCreate(), redisReaderFree) {}

Wire::~Wire() = default;

tl::unexpected<Error> Wire::failure(const QString& cause) const {
    return fail(unusable(m_url, cause));
}

Result<void> Wire::open() {
    m_socket->setProxy(QNetworkProxy::NoProxy);
    if (!m_url.caFile.isEmpty()) {
        const auto authorities = QSslCertificate::fromPath(m_url.caFile);
        if (authorities.isEmpty())
            return failure(m_url.caFile + " can't be read, or holds no PEM certificate");
        QSslConfiguration tls = m_socket->sslConfiguration();
        tls.setCaCertificates(authorities);
        m_socket->setSslConfiguration(tls);
    }
    if (m_url.tls)
        m_socket->connectToHostEncrypted(m_url.host, m_url.port);
    else
        m_socket->connectToHost(m_url.host, m_url.port);
    if (!m_socket->waitForConnected(connectMs) || (m_url.tls && !m_socket->waitForEncrypted(connectMs)))
        return failure(m_socket->errorString());
    m_socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    return logIn();
}

Result<void> Wire::logIn() {
    std::vector<Command> steps;
    if (!m_url.user.isEmpty())
        steps.push_back({{"AUTH", m_url.user, m_url.password}});
    else if (!m_url.password.isEmpty())
        steps.push_back({{"AUTH", m_url.password}});
    if (m_url.database != 0) steps.push_back({{"SELECT", QByteArray::number(m_url.database)}});
    steps.push_back({{"PING"}});

    for (const Command& step : steps) {
        WAYPOST_TRY(std::vector<Reply> replies, exchange({&step}));
        if (replies[0].type != Reply::Type::Error) continue;
        // A server without AUTH quotes the arguments back.
        return failure(QString::fromUtf8(replies[0].text).section(", with args", 0, 0));
    }
    return {};
}

void Wire::send(const Command& command) {
    QByteArrayList words = command.words;
    if (command.script != nullptr && m_sentScripts.contains(command.script))
        words = QByteArrayList{"EVALSHA", command.script->sha} + words;
    else if (command.script != nullptr)
        words = QByteArrayList{"EVAL", command.script->source} + words;
    m_sentScripts.insert(command.script);

    std::vector<const char*> starts;
    std::vector<std::size_t> sizes;
    for (const QByteArray& word : std::as_const(words)) {
        starts.push_back(word.constData());
        sizes.push_back(word.size());
    }
    char* bytes = nullptr;
    const auto size =
        redisFormatCommandArgv(&bytes, static_cast<int>(starts.size()), starts.data(), sizes.data());
    m_socket->write(bytes, size);
    redisFreeCommand(bytes);
}

Result<Reply> Wire::receive(const QDeadlineTimer& deadline) {
    while (true) {
        void* raw = nullptr;
        if (redisReaderGetReply(m_reader.get(), &raw) != REDIS_OK)
            return failure("it does not speak Redis's protocol");
        if (const std::unique_ptr<void, decltype(&freeReplyObject)> owned(raw, freeReplyObject); owned)
            return replyFrom(*static_cast<const redisReply*>(raw));

        if (m_socket->bytesAvailable() == 0 &&
            !m_socket->waitForReadyRead(static_cast<int>(deadline.remainingTime())))
            return failure(m_socket->error() == QAbstractSocket::SocketTimeoutError
                               ? QString("it did not answer within %1 ms").arg(answerMs)
                               : m_socket->errorString());
        const QByteArray bytes = m_socket->readAll();
        redisReaderFeed(m_reader.get(), bytes.constData(), bytes.size());
    }
}

Result<std::vector<Reply>> Wire::exchange(const std::vector<const Command*>& commands) {
    for (const Command* command : commands) send(*command);
    m_socket->flush();

    const QDeadlineTimer deadline(answerMs);
    std::vector<Reply> replies(commands.size());
    for (Reply& reply : replies) {
        WAYPOST_TRY(reply, receive(deadline));
    }
    // Redis forgets its scripts when told to.
    for (std::size_t i = 0; i < commands.size(); ++i) {
        if (replies[i].type != Reply::Type::Error || !replies[i].text.startsWith("NOSCRIPT")) continue;
        m_sentScripts.clear();
        send(*commands[i]);
        WAYPOST_TRY(replies[i], receive(deadline));
    }
    return replies;
}

} // namespace waypost::redis
