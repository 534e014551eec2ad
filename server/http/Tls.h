#pragma once

#include "server/base/Logger.h"
#include "server/base/Result.h"

#include <memory>

struct ssl_ctx_st; // NOLINT(readability-identifier-naming)
struct ssl_st;     // NOLINT(readability-identifier-naming)

namespace waypost::http {

// One connection's TLS. It touches no socket: bytes from the wire go in, and bytes for it come out.
class TlsSession {
public:
    enum class State : std::uint8_t { Open, Ended, GotPlainHttp };

    explicit TlsSession(ssl_ctx_st& context);

    // Adds the text that `received` holds to `text`, and the protocol's own answers to `wire`.
    State open(std::string_view received, std::string& text, std::string& wire);
    // Encrypts what follows `start` in `wire`.
    void seal(std::string& wire, std::size_t start, bool isLast);

private:
    void drainInto(std::string& wire);

    std::unique_ptr<ssl_st, void (*)(ssl_st*)> m_ssl;
};

// A certificate and its key, as their files last held a matching pair. Safe from any thread.
class TlsIdentity {
public:
    TlsIdentity(QString certificateFile, QString keyFile)
        : m_certificateFile(std::move(certificateFile)), m_keyFile(std::move(keyFile)) {}

    // A failure names the setting at fault, and leaves the pair that was in use.
    Result<void> load();
    // Loads the files if they have changed. Connections that are open keep the pair that they began with.
    // It waits, and is for one thread.
    void followRenewal(Logger& log);

    [[nodiscard]] std::unique_ptr<TlsSession> newSession() const;

private:
    [[nodiscard]] QByteArray digestOfFiles() const;

    QString m_certificateFile;
    QString m_keyFile;
    QByteArray m_lastTried;
    mutable std::mutex m_mutex;
    std::shared_ptr<ssl_ctx_st> m_context;
};

} // namespace waypost::http
