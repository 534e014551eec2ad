#include "server/api/LinkTypes.h"

namespace waypost::api {

// Letters of other scripts stay as they are: the point of such an alias is that people can read it.
QString shortUrlOf(const Code& code, const QString& baseUrl) {
    return baseUrl + u'/' + code.text();
}

Link Link::from(const waypost::Link& link, const QString& baseUrl, Time now) {
    const auto unlessEmpty = [](const QString& text) {
        return text.isEmpty() ? std::nullopt : std::optional(text);
    };
    return {
        .shortUrl = shortUrlOf(link.code, baseUrl),
        .shortCode = link.code.text(),
        .longUrl = unlessEmpty(QString::fromLatin1(link.destination)),
        .title = unlessEmpty(link.title),
        .alias = link.isAlias,
        .erased = link.isErased(),
        .redirectStatus = link.redirectStatus,
        .strict = link.isStrict,
        .status = link.status(now),
        .owner = link.ownerId,
        .version = link.version,
        .clicks = link.clicks,
        .createdAt = link.createdAt,
        .updatedAt = link.updatedAt,
        .expiresAt = link.expiresAt,
        .revokedAt = link.revokedAt,
    };
}

} // namespace waypost::api
