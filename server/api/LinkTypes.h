#pragma once

#include "server/api/AuditTypes.h"
#include "server/api/Confirmation.h"
#include "server/api/Problem.h"
#include "server/domain/Link.h"

namespace waypost::api {

struct Link {
    QString shortUrl;
    QString shortCode;
    std::optional<QString> longUrl; // null once erased
    std::optional<QString> title;
    bool alias = false;
    bool erased = false;
    int redirectStatus = waypost::Link::defaultRedirectStatus;
    bool strict = false;
    LinkStatus status{};
    qint64 owner = 0;
    qint64 version = 0;
    qint64 clicks = 0;
    Time createdAt;
    Time updatedAt;
    std::optional<Time> expiresAt;
    std::optional<Time> revokedAt;

    static Link from(const waypost::Link& link, const QString& baseUrl, Time now);

    static void fields(auto& self, auto&& field) {
        field("alias", self.alias);
        field("clicks", self.clicks);
        field("created_at", self.createdAt);
        field("erased", self.erased);
        field("expires_at", self.expiresAt);
        field("long_url", self.longUrl);
        field("owner", self.owner);
        field("redirect_status", self.redirectStatus);
        field("revoked_at", self.revokedAt);
        field("short_code", self.shortCode);
        field("short_url", self.shortUrl);
        field("status", self.status);
        field("strict", self.strict);
        field("title", self.title);
        field("updated_at", self.updatedAt);
        field("version", self.version);
    }
};

QString shortUrlOf(const Code& code, const QString& baseUrl);

struct CreateLink {
    std::optional<QString> longUrl;
    std::optional<QString> customAlias;
    std::optional<QString> expiryDate;
    std::optional<QString> title;
    std::optional<int> redirectStatus;
    std::optional<bool> strict;
    std::optional<bool> reuse;

    static void fields(auto& self, auto&& field) {
        field("long_url", self.longUrl);
        field("custom_alias", self.customAlias);
        field("expiry_date", self.expiryDate);
        field("title", self.title);
        field("redirect_status", self.redirectStatus);
        field("strict", self.strict);
        field("reuse", self.reuse);
    }
};

struct EditLink {
    Change<QString> longUrl;
    Change<QString> expiryDate;
    Change<QString> title;
    Change<int> redirectStatus;
    Change<bool> strict;

    static void fields(auto& self, auto&& field) {
        field("long_url", self.longUrl);
        field("expiry_date", self.expiryDate);
        field("title", self.title);
        field("redirect_status", self.redirectStatus);
        field("strict", self.strict);
    }
};

// The answer to an edit, a revoke or a restore.
struct ChangedLink : Confirmation {
    Link link;

    static void fields(auto& self, auto&& field) {
        Link::fields(self.link, field);
        Confirmation::fields(self, field);
    }
};

// Items stay JSON here, so that a malformed one fails alone.
struct Batch {
    static constexpr std::size_t maxItems = 1000;

    std::vector<QJsonValue> items;

    static void fields(auto& self, auto&& field) { field("items", self.items); }
};

struct BatchOutcome {
    int status = 0;
    Change<Link> link;
    Change<Problem> error;

    static void fields(auto& self, auto&& field) {
        field("status", self.status);
        field("link", self.link);
        field("error", self.error);
    }
};

struct BatchAnswer {
    std::vector<BatchOutcome> items;

    static void fields(auto& self, auto&& field) { field("items", self.items); }
};

struct LinkQuery {
    QString text; // in the code, title or destination; or a whole short URL
    std::optional<LinkStatus> status;
    std::optional<qint64> owner;
    int limit = Page<Link>::defaultSize;
    QString cursor;
};

// A link's history is its part of the audit trail. Changes go by the names of Link's fields.
using HistoryEntry = AuditEntry;

} // namespace waypost::api
