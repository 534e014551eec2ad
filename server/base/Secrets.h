#pragma once

#include <QByteArray>

namespace waypost {

QByteArray randomBytes(qsizetype count);
quint64 randomNumber();

// `prefix` and 192 random bits, in letters and digits, so that a double click selects it whole.
QByteArray randomToken(const QByteArray& prefix = {});

// 256 bits of BLAKE2b. Enough for keys, which are too long to guess; not for passwords.
QByteArray digest(const QByteArray& data);

// Argon2id, in the usual "$argon2id$…" form. Each takes tens of milliseconds and 19 MiB, so only a few
// run at once, and further callers wait. The same text typed on any system gives the same answer.
QByteArray hashPassword(const QString& password);
bool isPassword(const QString& password, const QByteArray& hash);
// Whether a hash from elsewhere is one that can be checked at a bearable cost.
bool isPasswordHash(const QString& text);

QByteArray hmacSha256(const QByteArray& key, const QByteArray& data);

} // namespace waypost
