#include "server/domain/Link.h"

#include <algorithm>

namespace waypost {

namespace {

bool hasControlCharacter(const QString& text) {
    return std::ranges::any_of(text, [](QChar c) { return c.category() == QChar::Other_Control; });
}

} // namespace

LinkStatus statusAt(Time now, bool revoked, std::optional<Time> expiresAt, bool usedUp) {
    if (revoked) return LinkStatus::Revoked;
    if (expiresAt && *expiresAt <= now) return LinkStatus::Expired;
    return usedUp ? LinkStatus::UsedUp : LinkStatus::Active;
}

void Link::erase(Time now) {
    revokedAt = revokedAt.value_or(now);
    destination.clear();
    title.clear();
    tags.clear();
    passwordHash.clear();
}

Result<QString> parseTitle(const QString& text) {
    const auto refuse = [](const QString& detail) {
        return fail(ErrorKind::Invalid, "invalid_title", detail);
    };
    QString title = text.trimmed();
    if (!title.isValidUtf16()) return refuse("The title is not valid Unicode text.");
    if (title.toUcs4().size() > Link::maxTitleLength)
        return refuse(QString("A title has at most %1 characters.").arg(Link::maxTitleLength));
    if (hasControlCharacter(title))
        return refuse("A title is one line, without tabs or other control characters.");
    return title;
}

Result<QStringList> parseTags(const QStringList& texts) {
    const auto refuse = [](const QString& detail) { return fail(ErrorKind::Invalid, "invalid_tag", detail); };
    QStringList tags;
    QStringList folded;
    for (const QString& text : texts) {
        const QString tag = text.trimmed();
        if (tag.isEmpty() || tag.size() > Link::maxTagLength || !tag.isValidUtf16())
            return refuse(QString("A tag has 1 to %1 characters.").arg(Link::maxTagLength));
        // Forms, the command line and CSV all put commas between tags.
        if (tag.contains(u',') || hasControlCharacter(tag))
            return refuse("A tag is one line without a comma.");
        if (folded.contains(foldCase(tag))) continue;
        if (tags.size() == Link::maxTags)
            return refuse(QString("A link has at most %1 tags.").arg(Link::maxTags));
        tags << tag;
        folded << foldCase(tag);
    }
    return tags;
}

Result<int> parseRedirectStatus(int status) {
    if (status == 301 || status == 302 || status == 307 || status == 308) return status;
    return fail(ErrorKind::Invalid, "invalid_redirect_status",
                "The redirect status must be 301, 302, 307 or 308.");
}

Result<Time> parseExpiry(const QString& text, Time now) {
    WAYPOST_TRY(const Time expiry, parseTime(text));
    if (expiry <= now)
        return fail(ErrorKind::Invalid, "expiry_in_past",
                    "The expiry, " + formatTime(expiry) + ", has already passed.");
    return expiry;
}

} // namespace waypost
