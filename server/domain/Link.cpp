#include "server/domain/Link.h"

#include <algorithm>

namespace waypost {

LinkStatus statusAt(Time now, bool revoked, std::optional<Time> expiresAt) {
    if (revoked) return LinkStatus::Revoked;
    return expiresAt && *expiresAt <= now ? LinkStatus::Expired : LinkStatus::Active;
}

Result<QString> parseTitle(const QString& text) {
    const auto refuse = [](const QString& detail) {
        return fail(ErrorKind::Invalid, "invalid_title", detail);
    };
    QString title = text.trimmed();
    if (!title.isValidUtf16()) return refuse("The title is not valid Unicode text.");
    if (title.toUcs4().size() > Link::maxTitleLength)
        return refuse(QString("A title has at most %1 characters.").arg(Link::maxTitleLength));
    if (std::ranges::any_of(title, [](QChar c) { return c.category() == QChar::Other_Control; }))
        return refuse("A title is one line, without tabs or other control characters.");
    return title;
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
