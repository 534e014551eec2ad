#include "server/base/Secrets.h"

#include <QMessageAuthenticationCode>

#include <sodium.h>

namespace waypost {
namespace {

void initialiseSodium() {
    static const bool ready = sodium_init() >= 0;
    if (!ready) qFatal("libsodium could not be initialised");
}

} // namespace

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
