#pragma once

#include "server/base/Time.h"
#include "server/domain/Code.h"

#include <QStringList>

#include <optional>

namespace waypost {

enum class LinkStatus : std::uint8_t { Active, Expired, Revoked, UsedUp };

inline QStringList namesOf(LinkStatus /*tag*/) {
    return {"active", "expired", "revoked", "used_up"};
}

LinkStatus statusAt(Time now, bool revoked, std::optional<Time> expiresAt);

struct Link {
    static constexpr int defaultRedirectStatus = 302;
    static constexpr int maxTitleLength = 500;

    qint64 id = 0;
    Code code;
    bool isAlias = false;   // an alias matches in any letter case, a generated code only exactly
    QByteArray destination; // empty once erased
    QString title;
    int redirectStatus = defaultRedirectStatus;
    bool isStrict = false; // a node that may have missed a change refuses it, rather than serve it
    qint64 ownerId = 0;
    qint64 version = 1;
    qint64 clicks = 0;
    Time createdAt;
    Time updatedAt;
    std::optional<Time> expiresAt;
    std::optional<Time> revokedAt;

    [[nodiscard]] bool isErased() const { return destination.isEmpty(); }
    [[nodiscard]] LinkStatus status(Time now) const {
        return statusAt(now, revokedAt.has_value(), expiresAt);
    }
};

// Of links whose codes fold to the same letters, the one that `code` names, or null.
template <class Links> auto* linkNamed(const Code& code, Links& sameLetters) {
    const auto found = std::ranges::find_if(
        sameLetters, [&](const auto& link) { return link.isAlias || link.code == code; });
    return found == sameLetters.end() ? nullptr : &*found;
}

Result<QString> parseTitle(const QString& text);
Result<int> parseRedirectStatus(int status);
Result<Time> parseExpiry(const QString& text, Time now);

} // namespace waypost
