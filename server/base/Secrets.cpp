#include "server/base/Secrets.h"

#include <QMessageAuthenticationCode>
#include <QRegularExpression>
#include <QSemaphore>

#include <sodium.h>

namespace waypost {
namespace {

void initialiseSodium() {
    static const bool ready = sodium_init() >= 0;
    if (!ready) qFatal("libsodium could not be initialised");
}

// Memory belongs to the process, so this bound does too.
QSemaphoreReleaser turnToHash() {
    static QSemaphore turns(4);
    initialiseSodium();
    turns.acquire();
    return QSemaphoreReleaser(turns);
}

QByteArray bytesOfPassword(const QString& password) {
    return password.normalized(QString::NormalizationForm_C).toUtf8();
}

} // namespace

QByteArray hashPassword(const QString& password) {
    // The least that OWASP recommends: attempts are limited, and a visitor is waiting.
    constexpr int passes = 2;
    constexpr std::size_t memory = 19 << 20;
    const QByteArray bytes = bytesOfPassword(password);
    const auto turn = turnToHash();
    std::array<char, crypto_pwhash_argon2id_STRBYTES> hash{};
    if (crypto_pwhash_argon2id_str(hash.data(), bytes.constData(), bytes.size(), passes, memory) != 0)
        qBadAlloc();
    return hash.data();
}

bool isPassword(const QString& password, const QByteArray& hash) {
    const QByteArray bytes = bytesOfPassword(password);
    const auto turn = turnToHash();
    return crypto_pwhash_argon2id_str_verify(hash.constData(), bytes.constData(), bytes.size()) == 0;
}

bool isPasswordHash(const QString& text) {
    static const QRegularExpression shape(
        R"(\A\$argon2id\$v=19\$m=(\d{1,6}),t=[1-9],p=[1-8]\$[A-Za-z0-9+/]{11,43}\$[A-Za-z0-9+/]{22,43}\z)");
    const auto match = shape.match(text);
    return match.hasMatch() && match.capturedView(1).toInt() <= 256 << 10;
}

QByteArray randomBytes(qsizetype count) {
    initialiseSodium();
    QByteArray bytes(count, Qt::Uninitialized);
    randombytes_buf(bytes.data(), count);
    return bytes;
}

quint64 randomNumber() {
    initialiseSodium();
    quint64 number = 0;
    randombytes_buf(&number, sizeof number);
    return number;
}

QByteArray randomToken(const QByteArray& prefix) {
    return prefix + randomBytes(24).toHex();
}

QByteArray hmacSha256(const QByteArray& key, const QByteArray& data) {
    return QMessageAuthenticationCode::hash(data, key, QCryptographicHash::Sha256);
}

QByteArray digest(const QByteArray& data) {
    initialiseSodium();
    QByteArray hash(crypto_generichash_BYTES, Qt::Uninitialized);
    crypto_generichash(reinterpret_cast<unsigned char*>(hash.data()), hash.size(),
                       reinterpret_cast<const unsigned char*>(data.constData()), data.size(), nullptr, 0);
    return hash;
}

} // namespace waypost
