#include "server/api/Paging.h"

namespace waypost::api {

QString makeCursor(const QList<qint64>& keys) {
    QByteArrayList parts;
    for (const qint64 key : keys) parts << QByteArray::number(key);
    return QString::fromLatin1(
        parts.join(',').toBase64(QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals));
}

Result<QList<qint64>> parseCursor(const QString& cursor, qsizetype keyCount) {
    QList<qint64> keys;
    for (const QByteArray& part :
         QByteArray::fromBase64(cursor.toLatin1(), QByteArray::Base64UrlEncoding).split(','))
        keys << part.toLongLong();
    if (keys.size() == keyCount && makeCursor(keys) == cursor) return keys;
    return fail(ErrorKind::Invalid, "invalid_cursor", "The cursor is not a next_cursor of this list.",
                "cursor");
}

Result<qint64> idBefore(const QString& cursor) {
    if (cursor.isEmpty()) return std::numeric_limits<qint64>::max();
    return parseCursor(cursor, 1).map([](const QList<qint64>& keys) { return keys.front(); });
}

} // namespace waypost::api
