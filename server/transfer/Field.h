#pragma once

#include "server/base/Names.h"

#include <cstdint>

namespace waypost::transfer {

// What a column of a file can hold.
enum class Field : std::uint8_t {
    Ignored,
    Code,
    ShortUrl,  // gives the code and the domain, where no other column does
    CustomUrl, // further short URLs for the same destination
    Domain,
    LongUrl,
    Title,
    Tags,
    Clicks,
    CreatedAt,
    ExpiresAt,
    Status,
    RevokedAt,
    Banned,
    Erased,
    Alias,
    RedirectStatus,
    Strict,
    ForwardQuery,
    MaxClicks,
    HasPassword,
    PasswordHash,
    Owner, // an account's name
    Active,
    StartsAt, // a link that has yet to start comes in revoked
};

inline QStringList namesOf(Field /*tag*/) {
    return {"ignore",       "short_code",      "short_url",  "custom_url",    "domain",
            "long_url",     "title",           "tags",       "clicks",        "created_at",
            "expires_at",   "status",          "revoked_at", "banned",        "erased",
            "alias",        "redirect_status", "strict",     "forward_query", "max_clicks",
            "has_password", "password_hash",   "owner",      "active",        "starts_at"};
}

} // namespace waypost::transfer
