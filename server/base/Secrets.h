#pragma once

#include <QByteArray>

namespace waypost {

QByteArray randomBytes(qsizetype count);
quint64 randomNumber();

// `prefix` and 192 random bits, in letters and digits, so that a double click selects it whole.
QByteArray randomToken(const QByteArray& prefix = {});

// 256 bits of BLAKE2b. Enough for keys, which are too long to guess; not for passwords.
QByteArray digest(const QByteArray& data);

QByteArray hmacSha256(const QByteArray& key, const QByteArray& data);

} // namespace waypost
