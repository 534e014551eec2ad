#pragma once

#include "server/api/AuditTypes.h"
#include "server/api/Confirmation.h"
#include "server/api/Problem.h"
#include "server/domain/Link.h"

namespace waypost::api {

using Tags = std::vector<QString>;

struct Link {
    QString shortUrl;
    QString shortCode;
    std::optional<QString> domain;  // null for the default one
    std::optional<QString> longUrl; // null once erased, and where the link is protected and another's
    std::optional<QString> title;
    Tags tags;
    LinkStatus status{};
    qint64 clicks = 0;
    bool alias = false;
    bool erased = false;
    int redirectStatus = waypost::Link::defaultRedirectStatus;
    bool strict = false;
    bool forwardQuery = false;
    bool hasPassword = false;
    Change<QString> passwordHash; // only in an admin's export
    std::optional<qint64> maxClicks;
    qint64 owner = 0;
    qint64 version = 0;
    Time createdAt;
    Time updatedAt;
    std::optional<Time> expiresAt;
    std::optional<Time> revokedAt;

    // As its owner sees it.
    static Link from(const waypost::Link& link, const QString& baseUrl, Time now);

    // "code", or "code@domain": how Client, and a bulk change, name a link.
    [[nodiscard]] QString name() const { return domain ? shortCode + u'@' + *domain : shortCode; }

    static void fields(auto& self, auto&& field) {
        field("short_url", self.shortUrl);
        field("short_code", self.shortCode);
        field("domain", self.domain);
        field("long_url", self.longUrl);
        field("title", self.title);
        field("tags", self.tags);
        field("status", self.status);
        field("clicks", self.clicks);
        field("alias", self.alias);
        field("erased", self.erased);
        field("redirect_status", self.redirectStatus);
        field("strict", self.strict);
        field("forward_query", self.forwardQuery);
        field("has_password", self.hasPassword);
        field("password_hash", self.passwordHash);
        field("max_clicks", self.maxClicks);
        field("owner", self.owner);
        field("version", self.version);
        field("created_at", self.createdAt);
        field("updated_at", self.updatedAt);
        field("expires_at", self.expiresAt);
        field("revoked_at", self.revokedAt);
    }
};

// On another domain than the default, only the host differs from `baseUrl`.
QString shortUrlOf(const LinkName& name, const QString& baseUrl);

struct CreateLink {
    std::optional<QString> longUrl;
    std::optional<QString> customAlias;
    std::optional<QString> expiryDate;
    std::optional<QString> title;
    std::optional<int> redirectStatus;
    std::optional<bool> strict;
    std::optional<bool> reuse;
    std::optional<Tags> tags;
    std::optional<QString> password;
    std::optional<qint64> maxClicks;
    std::optional<bool> forwardQuery;
    std::optional<QString> domain;

    static void fields(auto& self, auto&& field) {
        field("long_url", self.longUrl);
        field("custom_alias", self.customAlias);
        field("expiry_date", self.expiryDate);
        field("title", self.title);
        field("redirect_status", self.redirectStatus);
        field("strict", self.strict);
        field("reuse", self.reuse);
        field("tags", self.tags);
        field("password", self.password);
        field("max_clicks", self.maxClicks);
        field("forward_query", self.forwardQuery);
        field("domain", self.domain);
    }
};

// An item of a batch with "import": all that an export holds. The expiry may have passed.
struct ImportLink : CreateLink {
    std::optional<bool> alias; // whether custom_alias matches in any letter case; by default it does not
    std::optional<Time> createdAt;
    std::optional<qint64> clicks;
    std::optional<LinkStatus> status; // only "revoked" changes anything: the others follow from other fields
    std::optional<Time> revokedAt;
    std::optional<bool> erased; // reserves the code, and needs no destination
    std::optional<qint64> owner;
    std::optional<QString> passwordHash;

    static void fields(auto& self, auto&& field) {
        CreateLink::fields(self, field);
        field("alias", self.alias);
        field("created_at", self.createdAt);
        field("clicks", self.clicks);
        field("status", self.status);
        field("revoked_at", self.revokedAt);
        field("erased", self.erased);
        field("owner", self.owner);
        field("password_hash", self.passwordHash);
    }
};

struct EditLink {
    Change<QString> longUrl;
    Change<QString> expiryDate;
    Change<QString> title;
    Change<int> redirectStatus;
    Change<bool> strict;
    Change<Tags> tags;
    Change<QString> password;
    Change<qint64> maxClicks;
    Change<bool> forwardQuery;

    static void fields(auto& self, auto&& field) {
        field("long_url", self.longUrl);
        field("expiry_date", self.expiryDate);
        field("title", self.title);
        field("redirect_status", self.redirectStatus);
        field("strict", self.strict);
        field("tags", self.tags);
        field("password", self.password);
        field("max_clicks", self.maxClicks);
        field("forward_query", self.forwardQuery);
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
    static constexpr std::size_t maxPasswords = 100; // each takes a while to hash

    std::vector<QJsonValue> items;
    bool isImport = false;
    bool dryRun = false; // only for an import

    static void fields(auto& self, auto&& field) {
        field("items", self.items);
        field("import", self.isImport);
        field("dry_run", self.dryRun);
    }
};

// In an import, 201 is a new link, and 200 one that is there already.
struct BatchOutcome {
    int status = 0;
    Change<Link> link; // left out after "Prefer: return=minimal"
    Change<Problem> error;

    static BatchOutcome refused(const Error& error) {
        return {.status = static_cast<int>(error.kind), .error = {true, Problem::from(error)}};
    }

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

enum class BulkAction : std::uint8_t { Revoke, Restore, Tag, Untag };

inline QStringList namesOf(BulkAction /*tag*/) {
    return {"revoke", "restore", "tag", "untag"};
}

struct BulkChange {
    std::vector<QString> links; // as Link::name() gives them; at most Batch::maxItems
    std::optional<BulkAction> action;
    Tags tags;

    static void fields(auto& self, auto&& field) {
        field("links", self.links);
        field("action", self.action);
        field("tags", self.tags);
    }
};

struct BulkAnswer : Confirmation {
    std::vector<BatchOutcome> items;

    static void fields(auto& self, auto&& field) {
        Confirmation::fields(self, field);
        field("items", self.items);
    }
};

enum class LinkOrder : std::uint8_t { Newest, Clicks };

inline QStringList namesOf(LinkOrder /*tag*/) {
    return {"newest", "clicks"};
}

struct LinkQuery {
    QString text; // in the code, title or destination; or a whole short URL
    std::optional<LinkStatus> status;
    std::optional<qint64> owner;
    int limit = Page<Link>::defaultSize;
    QString cursor;
    QString tag;
    QString domain; // a short domain
    QString host;   // of the destination, with its subdomains
    LinkOrder order = LinkOrder::Newest;
    bool withPasswordHashes = false; // for an admin's export
};

struct Tag {
    QString name;
    qint64 links = 0;

    static void fields(auto& self, auto&& field) {
        field("name", self.name);
        field("links", self.links);
    }
};

enum class QrFormat : std::uint8_t { Svg, Png };

inline QStringList namesOf(QrFormat /*tag*/) {
    return {"svg", "png"};
}

// A link's history is its part of the audit trail. Changes go by the names of Link's fields.
using HistoryEntry = AuditEntry;

} // namespace waypost::api
