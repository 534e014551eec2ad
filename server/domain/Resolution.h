#pragma once

#include "server/domain/Link.h"

#include <boost/container/small_vector.hpp>

namespace waypost {

// A place in the change log. Numbers are in commit order. A later epoch has a greater number too.
struct Position {
    qint64 epoch = 0;
    qint64 number = 0;

    auto operator<=>(const Position&) const = default;
};

// As much of a link as a redirect needs.
struct Redirect {
    Code code;
    std::string destination; // empty if revoked
    QByteArray passwordHash;
    qint64 linkId = 0;
    qint64 version = 0;
    std::optional<Time> expiresAt;
    int httpStatus = 0;
    bool isAlias = false;
    bool isStrict = false;
    bool forwardsQuery = false;
    bool isLimited = false;
    bool isUsedUp = false;

    static Redirect from(const Link& link) {
        return {.code = link.code,
                .destination = link.revokedAt ? std::string() : link.destination.toStdString(),
                .passwordHash = link.passwordHash,
                .linkId = link.id,
                .version = link.version,
                .expiresAt = link.expiresAt,
                .httpStatus = link.redirectStatus,
                .isAlias = link.isAlias,
                .isStrict = link.isStrict || link.isProtected(),
                .forwardsQuery = link.forwardsQuery,
                .isLimited = link.maxClicks.has_value(),
                .isUsedUp = link.isUsedUp()};
    }

    [[nodiscard]] bool isProtected() const { return isLimited || !passwordHash.isEmpty(); }
    [[nodiscard]] LinkStatus status(Time now) const {
        return statusAt(now, destination.empty(), expiresAt, isUsedUp);
    }
};

// Every link whose code folds to one cache key, which is nearly always one link or none.
struct Resolution {
    boost::container::small_vector<Redirect, 1> links;
    Position stamp; // where the change log stood in the snapshot that this was read from
};

} // namespace waypost
