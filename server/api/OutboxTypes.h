#pragma once

#include "server/api/OpsTypes.h"

namespace waypost::api {

enum class Event : std::uint8_t {
    LinkCreated,
    LinkUpdated,
    LinkRevoked,
    LinkRestored,
    LinkExpired,
    AlertRaised,
    AlertCleared,
};

inline QStringList namesOf(Event /*tag*/) {
    return {"link.created", "link.updated", "link.revoked", "link.restored",
            "link.expired", "alert.raised", "alert.cleared"};
}

struct Webhook {
    qint64 id = 0;
    QString url;
    std::vector<Event> events;
    Time createdAt;
    bool enabled = true; // nothing is queued for one that is not
    std::optional<QString> disabledReason;
    Change<QString> secret; // only in the answer that made it

    static void fields(auto& self, auto&& field) {
        field("id", self.id);
        field("url", self.url);
        field("events", self.events);
        field("created_at", self.createdAt);
        field("enabled", self.enabled);
        field("disabled_reason", self.disabledReason);
        field("secret", self.secret);
    }
};

struct CreateWebhook {
    std::optional<QString> url;
    std::optional<std::vector<Event>> events; // null for all

    static void fields(auto& self, auto&& field) {
        field("url", self.url);
        field("events", self.events);
    }
};

// A field that is null stays as it is.
struct EditWebhook {
    std::optional<QString> url;
    std::optional<std::vector<Event>> events;
    std::optional<bool> enabled;

    static void fields(auto& self, auto&& field) {
        field("url", self.url);
        field("events", self.events);
        field("enabled", self.enabled);
    }
};

enum class DeliveryKind : std::uint8_t { Mail, Webhook };

inline QStringList namesOf(DeliveryKind /*tag*/) {
    return {"mail", "webhook"};
}

enum class DeliveryState : std::uint8_t { Pending, Retrying, Dead, Delivered };

inline QStringList namesOf(DeliveryState /*tag*/) {
    return {"pending", "retrying", "dead", "delivered"};
}

// A row of the outbox.
struct Delivery {
    QString id; // also its webhook-id, its Idempotency-Key, or the start of its Message-ID
    DeliveryKind kind{};
    QString channel;   // "mail" or "webhook-ID"
    QString event;     // an Event, link.expiring or test
    QString recipient; // a mail address, or a webhook's host
    DeliveryState state{};
    bool inFlight = false; // a node is sending it now
    qint64 attempts = 0;
    Time createdAt;
    std::optional<Time> nextAttemptAt; // null while in flight, and once dead or delivered
    std::optional<QString> lastError;

    static void fields(auto& self, auto&& field) {
        field("id", self.id);
        field("kind", self.kind);
        field("channel", self.channel);
        field("event", self.event);
        field("recipient", self.recipient);
        field("state", self.state);
        field("in_flight", self.inFlight);
        field("attempts", self.attempts);
        field("created_at", self.createdAt);
        field("next_attempt_at", self.nextAttemptAt);
        field("last_error", self.lastError);
    }
};

struct Attempt {
    qint64 number = 0; // one that a crash cut short leaves a gap
    Time at;
    QString node;
    qint64 tookMs = 0;
    bool delivered = false;
    QString answer; // the provider's, or why none came

    static void fields(auto& self, auto&& field) {
        field("number", self.number);
        field("at", self.at);
        field("node", self.node);
        field("took_ms", self.tookMs);
        field("delivered", self.delivered);
        field("answer", self.answer);
    }
};

struct DeliveryDetail : Delivery {
    QJsonValue payload;           // a webhook's body, or a mail's to, subject and text; null if withheld
    std::vector<Attempt> history; // newest first

    static void fields(auto& self, auto&& field) {
        Delivery::fields(self, field);
        field("payload", self.payload);
        field("history", self.history);
    }
};

struct Channel {
    QString name;
    DeliveryKind kind{};
    QString target; // the mail server, or the webhook's host
    bool enabled = true;
    bool paused = false;           // rows are queued, and not sent
    std::optional<qint64> waiting; // pending or retrying
    std::optional<qint64> dead;

    static void fields(auto& self, auto&& field) {
        field("name", self.name);
        field("kind", self.kind);
        field("target", self.target);
        field("enabled", self.enabled);
        field("paused", self.paused);
        field("waiting", self.waiting);
        field("dead", self.dead);
    }
};

struct OutboxQuery {
    ReportQuery report;
    std::optional<DeliveryState> state;
    QString channel;
    int limit = Page<Delivery>::defaultSize;
    QString cursor;
};

struct OutboxReport {
    Scope scope;
    Time now;                     // by the database's clock, as the rows' times are
    std::optional<QString> error; // why there are no counts and no items, if so
    std::optional<qint64> pending;
    std::optional<qint64> retrying;
    std::optional<qint64> dead;
    std::optional<qint64> delivered;   // these are kept for a day
    std::optional<qint64> oldestAgeMs; // null when nothing waits
    std::vector<Channel> channels;
    std::vector<Delivery> items; // newest first
    std::optional<QString> nextCursor;
    qint64 spanMs = 0;
    qint64 deliveries = 0; // attempts in the span that succeeded
    qint64 failures = 0;
    // Lines: deliveries, failures (each a second), waiting, dead, oldest_age_ms.
    Series series;

    static void fields(auto& self, auto&& field) {
        field("scope", self.scope);
        field("now", self.now);
        field("error", self.error);
        field("pending", self.pending);
        field("retrying", self.retrying);
        field("dead", self.dead);
        field("delivered", self.delivered);
        field("oldest_age_ms", self.oldestAgeMs);
        field("channels", self.channels);
        field("items", self.items);
        field("next_cursor", self.nextCursor);
        field("span_ms", self.spanMs);
        field("deliveries", self.deliveries);
        field("failures", self.failures);
        field("series", self.series);
    }
};

struct RetryDead {
    std::optional<QString> channel; // null for all

    static void fields(auto& self, auto&& field) { field("channel", self.channel); }
};

struct Retried {
    qint64 count = 0;

    static void fields(auto& self, auto&& field) { field("count", self.count); }
};

struct EditChannel {
    std::optional<bool> paused;

    static void fields(auto& self, auto&& field) { field("paused", self.paused); }
};

struct SendTest {
    std::optional<QString> to; // for mail; by default the caller's address

    static void fields(auto& self, auto&& field) { field("to", self.to); }
};

} // namespace waypost::api
