#include "server/http/Tls.h"

#include "server/base/Secrets.h"

#include <QFile>

#include <openssl/err.h>
#include <openssl/ssl.h>

namespace waypost::http {
namespace {

constexpr std::size_t recordSize = SSL3_RT_MAX_PLAIN_LENGTH;

tl::unexpected<Error> refuse(const QString& setting, const QString& file, const QString& cause) {
    ERR_clear_error();
    QFile probe(file);
    return fail(ErrorKind::Invalid, "invalid_setting",
                probe.open(QIODevice::ReadOnly)
                    ? setting + ", " + file + ", " + cause
                    : "Can't read " + setting + ", " + file + ": " + probe.errorString() + u'.',
                setting);
}

} // namespace

TlsSession::TlsSession(SSL_CTX& context) : m_ssl(SSL_new(&context), SSL_free) {
    Q_CHECK_PTR(m_ssl.get());
    SSL_set_bio(m_ssl.get(), BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
    SSL_set_accept_state(m_ssl.get());
}

TlsSession::State TlsSession::open(std::string_view received, std::string& text, std::string& wire) {
    ERR_clear_error();
    BIO_write(SSL_get_rbio(m_ssl.get()), received.data(), static_cast<int>(received.size()));
    thread_local std::array<char, recordSize> record{};
    std::size_t size = 0;
    while (SSL_read_ex(m_ssl.get(), record.data(), record.size(), &size) == 1)
        text.append(record.data(), size);

    const bool wantsMore = SSL_get_error(m_ssl.get(), 0) == SSL_ERROR_WANT_READ;
    if (ERR_GET_REASON(ERR_peek_error()) == SSL_R_HTTP_REQUEST) return State::GotPlainHttp;
    drainInto(wire);
    return wantsMore ? State::Open : State::Ended;
}

void TlsSession::seal(std::string& wire, std::size_t start, bool isLast) {
    const std::string text = wire.substr(start);
    wire.resize(start);
    // A record at a time, since OpenSSL's buffer keeps its greatest size.
    for (std::size_t done = 0; done < text.size(); done += recordSize) {
        const std::string_view part = std::string_view(text).substr(done, recordSize);
        SSL_write(m_ssl.get(), part.data(), static_cast<int>(part.size()));
        drainInto(wire);
    }
    if (isLast) SSL_shutdown(m_ssl.get());
    drainInto(wire);
}

void TlsSession::drainInto(std::string& wire) {
    BIO* output = SSL_get_wbio(m_ssl.get());
    const std::size_t size = BIO_ctrl_pending(output);
    if (size == 0) return;
    wire.resize(wire.size() + size);
    BIO_read(output, &wire[wire.size() - size], static_cast<int>(size));
}

QByteArray TlsIdentity::digestOfFiles() const {
    QByteArray both;
    for (const QString& path : {m_certificateFile, m_keyFile})
        if (QFile file(path); file.open(QIODevice::ReadOnly)) both += file.read(1 << 20);
    return digest(both);
}

Result<void> TlsIdentity::load() {
    m_lastTried = digestOfFiles();
    const std::shared_ptr<SSL_CTX> context(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
    Q_CHECK_PTR(context.get());
    SSL_CTX_set_min_proto_version(context.get(), TLS1_2_VERSION);
    SSL_CTX_set_cipher_list(context.get(), "ECDHE+AESGCM:ECDHE+CHACHA20");
    SSL_CTX_set_options(context.get(), SSL_OP_NO_RENEGOTIATION);
    SSL_CTX_set_mode(context.get(), SSL_MODE_RELEASE_BUFFERS);
    // OpenSSL would ask the terminal for a key's passphrase.
    SSL_CTX_set_default_passwd_cb(
        context.get(), [](char* /*buffer*/, int /*size*/, int /*writing*/, void* /*data*/) { return -1; });

    if (SSL_CTX_use_certificate_chain_file(context.get(), QFile::encodeName(m_certificateFile).constData()) !=
        1)
        return refuse("tls.cert", m_certificateFile, "holds no usable certificate in PEM form.");
    if (SSL_CTX_use_PrivateKey_file(context.get(), QFile::encodeName(m_keyFile).constData(),
                                    SSL_FILETYPE_PEM) != 1 ||
        SSL_CTX_check_private_key(context.get()) != 1)
        return refuse("tls.key", m_keyFile,
                      "is not that certificate's key, in PEM form and without a passphrase.");

    const std::scoped_lock lock(m_mutex);
    m_context = context;
    return {};
}

void TlsIdentity::followRenewal(Logger& log) {
    if (digestOfFiles() == m_lastTried) return;
    if (const auto loaded = load())
        log.info("tls.reloaded");
    else
        log.warning("tls.not_reloaded",
                    {{"detail", loaded.error().detail + " The old certificate stays in use."}});
}

std::unique_ptr<TlsSession> TlsIdentity::newSession() const {
    const std::scoped_lock lock(m_mutex);
    return std::make_unique<TlsSession>(*m_context);
}

} // namespace waypost::http
