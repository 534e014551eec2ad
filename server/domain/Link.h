#pragma once

#include "server/base/Time.h"
#include "server/domain/Account.h"
#include "server/domain/LinkName.h"

#include <QStringList>

#include <optional>

namespace waypost {

enum class LinkStatus : std::uint8_t { Active, Expired, Revoked, UsedUp };

inline QStringList namesOf(LinkStatus /*tag*/) {
    return {"active", "expired", "revoked", "used_up"};
}

LinkStatus statusAt(Time now, bool revoked, std::optional<Time> expiresAt, bool usedUp);

struct Link {
    static constexpr int defaultRedirectStatus = 302;
    static constexpr int maxTitleLength = 500;
    static constexpr int maxTags = 50;
    static constexpr int maxTagLength = 100;
    static constexpr int maxPasswordLength = 256;

    qint64 id = 0;
    Code code;
    std::string domain;     // empty for the default one
    bool isAlias = false;   // an alias matches in any letter case, any other code only exactly
    QByteArray destination; // empty once erased
    QString title;
    QStringList tags;
    int redirectStatus = defaultRedirectStatus;
    bool isStrict = false; // a node that may have missed a change refuses it, rather than serve it
    bool forwardsQuery = false;
    QByteArray passwordHash; // empty without a password
    std::optional<qint64> maxClicks;
    qint64 ownerId = 0;
    qint64 version = 1;
    qint64 clicks = 0;
    Time createdAt;
    Time updatedAt;
    std::optional<Time> expiresAt;
    std::optional<Time> revokedAt;

    [[nodiscard]] LinkName name() const { return {code, domain}; }
    [[nodiscard]] bool isErased() const { return destination.isEmpty(); }
    [[nodiscard]] bool isUsedUp() const { return maxClicks && clicks >= *maxClicks; }
    [[nodiscard]] LinkStatus status(Time now) const {
        return statusAt(now, revokedAt.has_value(), expiresAt, isUsedUp());
    }
    // Visitors get a page first, and only its owner and admins learn where it leads.
    [[nodiscard]] bool isProtected() const { return !passwordHash.isEmpty() || maxClicks; }
    [[nodiscard]] bool isManagedBy(const Account& account) const {
        return account.role == Role::Admin || account.id == ownerId;
    }
    // Leaves only what reserves the code.
    void erase(Time now);
};

// Of links whose codes fold to the same letters, the one that `code` names, or null.
template <class Links> auto* linkNamed(const Code& code, Links& sameLetters) {
    const auto found = std::ranges::find_if(
        sameLetters, [&](const auto& link) { return link.isAlias || link.code == code; });
    return found == sameLetters.end() ? nullptr : &*found;
}

Result<QString> parseTitle(const QString& text);
// In the order given. Tags that differ only in letter case are one tag.
Result<QStringList> parseTags(const QStringList& texts);
Result<int> parseRedirectStatus(int status);
Result<Time> parseExpiry(const QString& text, Time now);

} // namespace waypost
