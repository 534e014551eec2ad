#include "server/api/LinkTypes.h"

#include <QUrl>

namespace waypost::api {

// Letters of other scripts stay as they are: the point of such an alias is that people can read it.
QString shortUrlOf(const LinkName& name, const QString& baseUrl) {
    if (name.domain.empty()) return baseUrl + u'/' + name.code.text();
    QUrl base(baseUrl);
    base.setHost(QString::fromStdString(name.domain));
    return base.toString(QUrl::FullyEncoded) + u'/' + name.code.text();
}

Link Link::from(const waypost::Link& link, const QString& baseUrl, Time now) {
    const auto unlessEmpty = [](const QString& text) {
        return text.isEmpty() ? std::nullopt : std::optional(text);
    };
    return {
        .shortUrl = shortUrlOf(link.name(), baseUrl),
        .shortCode = link.code.text(),
        .domain = unlessEmpty(QString::fromStdString(link.domain)),
        .longUrl = unlessEmpty(QString::fromLatin1(link.destination)),
        .title = unlessEmpty(link.title),
        .tags = {link.tags.begin(), link.tags.end()},
        .status = link.status(now),
        .clicks = link.clicks,
        .alias = link.isAlias,
        .erased = link.isErased(),
        .redirectStatus = link.redirectStatus,
        .strict = link.isStrict,
        .forwardQuery = link.forwardsQuery,
        .hasPassword = !link.passwordHash.isEmpty(),
        .maxClicks = link.maxClicks,
        .owner = link.ownerId,
        .version = link.version,
        .createdAt = link.createdAt,
        .updatedAt = link.updatedAt,
        .expiresAt = link.expiresAt,
        .revokedAt = link.revokedAt,
    };
}

} // namespace waypost::api
